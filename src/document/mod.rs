//! Bytes to a lossless document with positions, and back.
