//! What a file may not exceed, so that no file can crash or hang the host.

/// Bounds the memory that reading takes, and lets every offset fit 32 bits.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// Counted after subtrees are expanded. Checking recurses on the game's own
/// stack, where an overflow would end the process beyond any `pcall`.
pub const MAX_DEPTH: usize = 200;

/// Counted after subtrees are expanded: a few templates that each use the next twice would fill any memory.
pub const MAX_NODES: usize = 100_000;

/// The names, values and operators in a tree's expressions, counted after subtrees are expanded. Each use of an
/// expression has its own code, and every agent keeps the value of each variable that the code reads.
pub const MAX_TERMS: usize = 2_000_000;

/// For all the trees of a load together, since many templates may each use one huge subtree. Whatever else is
/// multiplied counts as so many nodes, by the weights in `tree/load/cost.rs`.
pub const MAX_LOAD_NODES: usize = 1_000_000;

/// Bytes of template names that one load may compare with the patterns in `among`, where each could meet every name.
pub const MAX_MATCHED_BYTES: usize = 64 << 20;

/// The arguments of one of the game's functions, which have to fit on Lua's stack.
pub const MAX_ARGUMENTS: usize = 32;

/// Ends a chain of includes that a game's own reader makes endless.
pub const MAX_FILES: usize = 20_000;

/// The files of one load together, each counted as often as it is read: many paths may lead to one large file.
pub const MAX_LOAD_BYTES: usize = 128 << 20;

/// No file system takes a longer path.
pub const MAX_PATH_BYTES: usize = 4096;

/// Errors listed for one load, and as many warnings. Nobody reads more, and each takes time to render.
pub const MAX_PROBLEMS: usize = 500;

/// Keeps the parser's work small, whatever the text.
pub const MAX_EXPRESSION_BYTES: usize = 4096;

/// Parsing and evaluation recurse on the game's own stack.
pub const MAX_EXPRESSION_DEPTH: usize = 64;

/// The largest `int`. Past it a double, the only number of LuaJIT and Lua 5.1, skips whole numbers.
pub const MAX_INT: f64 = 9_007_199_254_740_992.0;
