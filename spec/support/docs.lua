-- The examples in a Markdown page, so that specs can run them.
local files = require("spec.support.files")

local docs = {}

-- The page's fenced blocks in order, as { language, code, heading, line }; only those in `language`, if given.
function docs.examples(path, language)
  local found, heading, open, number = {}, nil, nil, 0
  for line in (files.read(path) .. "\n"):gmatch("(.-)\r?\n") do
    number = number + 1
    local fence = line:match("^%s*```(%w*)")
    if open and fence then
      if language == nil or open.language == language then found[#found + 1] = open end
      open = nil
    elseif open then
      open.code = open.code .. line .. "\n"
    elseif fence then
      open = { language = fence, code = "", heading = heading, line = number + 1 }
    else
      heading = line:match("^#+%s+(.*)") or heading
    end
  end
  return found
end

-- The code of the first (or `nth`) block in `language` under `heading`. It is an error if there is none.
function docs.example(path, heading, language, nth)
  local left = nth or 1
  for _, example in ipairs(docs.examples(path, language)) do
    if example.heading == heading then left = left - 1 end
    if left == 0 then return example.code end
  end
  error(("%s has no such %s example under the heading %q"):format(path, language, heading), 2)
end

-- Runs Lua source text with `globals` laid over the real ones, and gives its results. Its own globals land there too.
function docs.run(code, globals)
  local environment = setmetatable(globals or {}, { __index = _G })
  local chunk = assert((loadstring or load)(code, "=example", "t", environment))
  if setfenv then setfenv(chunk, environment) end
  return chunk()
end

return docs
