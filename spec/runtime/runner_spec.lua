local expect = require("spec.support.expect")
local files = require("spec.support.files")
local process = require("spec.support.process")

local function run(source)
  local output, code
  files.inFolder({ ["sample_spec.lua"] = source }, function(folder)
    output, code = process.shell(process.lua .. " spec/support/run.lua " .. process.quote(folder .. "/sample_spec.lua"))
  end)
  return output, code
end

describe("the spec runner", function()
  it("names a failing spec, goes on to the next, and fails", function()
    local output, code = run([[
      describe("a door", function()
        it("opens", function() assert.are.same({ open = true }, { open = false }) end)
        it("is there", function() assert.is_not_nil("door") end)
      end)
    ]])
    expect.contains(output, "a door opens", "sample_spec.lua:2:", "{ open = false }", "1 passed, 1 failed")
    assert.equal(1, code)
  end)

  it("fails every kind of assertion that does not hold", function()
    local output = run([[
      it("1", function() assert(false) end)
      it("2", function() assert.same({ 1 }, { 1, 2 }) end)
      it("3", function() assert.equal({}, {}) end)
      it("4", function() assert.is_true(1) end)
      it("5", function() assert.is_not.equal(1, 1) end)
      it("6", function() assert.near(1, 2, 0.5) end)
      it("7", function() assert.matches("a.c", "abc", 1, true) end)
      it("8", function() assert.has_error(function() end) end)
      it("9", function() assert.has_no.errors(function() error("broken") end) end)
      it("10", function() assert.no_such_assertion(1) end)
    ]])
    expect.contains(output, "0 passed, 10 failed")
  end)

  it("fails a file that does not load or holds no spec", function()
    assert.equal(1, select(2, run("it(")))
    assert.equal(1, select(2, run("")))
  end)
end)
