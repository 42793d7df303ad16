//! Hints for the compiler, on the path of the usual tick. They do nothing.

/// Keeps the compiler from turning the `if` before it into a conditional move, with which each read would wait for the
/// one before, or into a table of jumps, which a processor predicts far less well.
#[inline(always)]
pub fn keep_as_branch() {
    std::hint::black_box(());
}

/// Has the compiler put the code after it out of the usual tick's way, which then runs straight through.
#[cold]
#[inline(always)]
pub fn rarely() {}
