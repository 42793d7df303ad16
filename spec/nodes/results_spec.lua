local scenario = require("spec.support.scenario")

local RESULTS = {
  Invert = { success = "failure", failure = "success" },
  AlwaysSucceed = { success = "success", failure = "success" },
  AlwaysFail = { success = "failure", failure = "failure" },
}

for kind, results in pairs(RESULTS) do
  describe(kind, function()
    for given, expected in pairs(results) do
      it(("runs with its child, then turns %s into %s"):format(given, expected), function()
        local nodes = ('<%s><Action behavior="Try"/></%s>'):format(kind, kind)
        local unit = scenario(nodes, { results = { Try = { "running", given } } })
        assert.same({ "running", expected }, unit:statuses(2))
        assert.equal(given, unit.exits.Try)
      end)
    end
  end)
end
