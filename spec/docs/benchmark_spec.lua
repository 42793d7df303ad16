local export = require("spec.support.export")
local process = require("spec.support.process")

describe("the benchmark", function()
  it("runs every section, and all its sides compute the same", function()
    local output, code =
      process.shell(("BT_PROGRAM=%s %s examples/benchmark/main.lua --quick"):format(export.program, process.lua))
    assert.equal(0, code, output)
    for _, line in ipairs({
      "heap",
      "state machine",
      "raid",
      "as seldom",
      "ms a frame",
      "exported",
      "100000 agents",
      "unread variables",
      "restore",
    }) do
      assert.truthy(output:find(line, 1, true), line)
    end
  end)
end)
