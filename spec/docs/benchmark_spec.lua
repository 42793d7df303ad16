local process = require("spec.support.process")

describe("the benchmark", function()
  it("runs every section, and all its sides compute the same", function()
    local output, code = process.shell(process.lua .. " examples/benchmark/main.lua --quick")
    assert.equal(0, code, output)
    for _, line in ipairs({
      "heap",
      "state machine",
      "raid",
      "as seldom",
      "ms a frame",
      "100000 agents",
      "unread variables",
      "restore",
    }) do
      assert.truthy(output:find(line, 1, true), line)
    end
  end)
end)
