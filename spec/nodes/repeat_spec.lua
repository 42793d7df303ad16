local scenario = require("spec.support.scenario")

for kind, again in pairs({ Repeat = "success", Retry = "failure" }) do
  local stop = again == "success" and "failure" or "success"
  local function loop(attributes, result)
    local nodes = ('<%s %s><Action behavior="Knock"/></%s>'):format(kind, attributes, kind)
    return scenario(nodes, { results = { Knock = result }, variables = "int rounds = 2" })
  end

  describe(kind, function()
    it(
      "ends after `count` rounds, one a tick, and counts from zero the next time",
      function() assert.same({ "running", "running", again, "running" }, loop('count="3"', again):statuses(4)) end
    )

    it(
      "starts a round on the tick after the last one ended",
      function() assert.same({ "Knock", "", "Knock", again }, loop('count="2"', { "running", again }):timeline(4)) end
    )

    it("stops at the child's first " .. stop, function()
      local unit = loop('count="9"', again):tick()
      assert.equal(stop, unit:answer("Knock", stop):tick().status)
    end)

    it(
      "never ends without a count",
      function() assert.equal(("running"):rep(300), table.concat(loop("", again):statuses(300))) end
    )

    it("ends at once with a count of 0", function()
      local unit = loop('count="0"', again):tick()
      assert.same({ again, {} }, { unit.status, unit.lastTick })
    end)

    it(
      "keeps the count that it had on entry",
      function() assert.equal(again, loop('count="rounds"', again):tick():set("rounds", 50):tick().status) end
    )
  end)
end
