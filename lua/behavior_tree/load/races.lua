-- What a folder's races need: each has a shared blackboard, and may have a function that updates it.
local races = {}

---@param shared table<string, bt.Variable[]> by race
---@return string[]
local function sorted(shared)
  local names = {}
  for race in pairs(shared) do
    names[#names + 1] = race
  end
  table.sort(names)
  return names
end

---With the option `shared`, all of a folder's races are on that one blackboard, where two of a name would be one.
---@param shared table<string, bt.Variable[]>
---@return string[] problems
function races.clashes(shared)
  local message = "the races `%s` and `%s` both declare `%s`, and the option `shared` puts them on one blackboard; "
    .. "rename one, or leave the option out"
  local owners, problems = {}, {}
  for _, race in ipairs(sorted(shared)) do
    for _, variable in ipairs(shared[race]) do
      local name = variable.name
      if variable.declared and owners[name] then
        table.insert(problems, message:format(owners[name], race, name))
      elseif variable.declared and race ~= "" then
        owners[name] = race
      end
    end
  end
  return problems
end

---@param shared table<string, bt.Variable[]>
---@param rootScripts bt.Script[]
---@param scripts bt.Scripts
---@return { race: string, update: function }[]
function races.updates(shared, rootScripts, scripts)
  local updates, taken = {}, {}
  for _, race in ipairs(sorted(shared)) do
    for _, script in ipairs(rootScripts) do
      local update = scripts:find(script, "GlobalBBUpdate_" .. race)
      if update and taken[update] ~= race then
        updates[#updates + 1], taken[update] = { race = race, update = update }, race
      end
    end
  end
  return updates
end

return races
