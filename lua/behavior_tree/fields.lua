-- Where an agent's table keeps what only this module may touch. They are array slots, not named fields,
-- as a thousand agents then fit the processor's cache, and an interpreter need not search for them.
return {
  STATE = 1, -- bt.State
  HANDLE = 2, -- its number on the Rust side
  OWNER = 3,
  BLACKBOARD = 4,
  LOCALS = 5, -- by variable: private values, taken triggers and strings last read; at 0, the shared blackboard
  PROGRAM = 6, -- bt.Program
  KEEP = 7, -- frees the Rust side when the agent is collected
  -- From here on, two for each run: its `self`, or false when the slot is free, and the table that has its Update.
  -- Runs lie all over the heap, so a tick that need not look inside one saves two cache misses.
  FIRST_RUN = 8,
}
