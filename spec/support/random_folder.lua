-- A seeded folder of trees that lean on each other, and edits to it. Each file is a few choices, and an edit changes one.
local newDice = require("spec.support.dice")

local TEMPLATES = 7

-- The first of each is how all files begin, and it loads.
local CHOICES = {
  number = { "1", "2", "3" },
  blank = { "", "\n" },
  race = { "", ' race="Orc"', ' race="Elf"' },
  off = { "", "", "", ' disabled="true"' },
  test = { "n > 0", "n > 1", "n > 0 or n > 1 and n > 2", "sees", "pace > 1", "lent > 0", "mood == 'calm'", "alarm > 1" },
  show = { "{n}", "lent", "{pace}", "{alarm}" },
  extra = {
    "",
    '<Variable name="lent" type="int" value="1"/>',
    '<Variable name="sees" type="bool" sensor="Sees"/>',
    '<Constant name="pace" type="int" value="2"/>',
    '<Variable name="job" type="string" values="T6 T7"/>',
    '<Variable name="job" type="string" values="T7"/>',
    '<Variable name="mood" type="string" values="calm alert"/>',
    '<Variable name="mood" type="float"/>',
  },
  root = { "", "", '<Event name="ping"/>', '<BlackBoard><Variable name="alarm" type="int" value="5"/></BlackBoard>' },
  script = { "", '<Script filename="a.lua" entry="Fill"/>', '<Script filename="b.lua" entry="Fill"/>' },
  use = {
    "",
    '<SubTree template="T5"/>',
    '<SubTree template="T6"/>',
    '<SubTree template="T7"/>',
    '<SubTree template="Part"/>',
    '<SubTree template="{job}"/>',
    '<SubTree template="{job}" among="*7"/>',
    '<Send event="ping"/>',
  },
}

-- Edits within a tree are the most common.
local KEYS =
  { "number", "number", "blank", "race", "off", "test", "test", "show", "extra", "extra", "root", "script", "use" }

local FILE = [[<Root>$blank$root$include<BehaviorTemplate name="$name"$race><BehaviorTree><Parallel$off>$use
<Condition expression="$test"><Action behavior="Act" show="$show"/></Condition><Wait seconds="$number"/></Parallel>
</BehaviorTree><BlackBoard><Variable name="n" type="int" value="$number"/>$extra</BlackBoard>$script</BehaviorTemplate></Root>]]

local SCRIPTS = {
  "function Fill(_, board) board.n = 1 end",
  "function Fill(_, board) board.n = 2 end",
  "function Fill(_, board) board.n = 3 end",
  "function Full() end",
}

local Folder = {}
Folder.__index = Folder

function Folder:text(name)
  local file = self.files[name]
  if file.source then return file.source end
  return (FILE:gsub("%$(%a+)", function(key) return file[key] or CHOICES[key][1] end))
end

function Folder:texts()
  local texts = {}
  for name in pairs(self.files) do
    texts[name] = self:text(name)
  end
  return texts
end

-- Gives the name and the new text of one file.
function Folder:edit()
  local name = self.dice:pick(self.names)
  local file = self.files[name]
  local key = file.source and "source" or self.dice:pick(KEYS)
  self.last = { name = name, key = key, value = file[key] }
  file[key] = self.dice:pick(CHOICES[key] or SCRIPTS)
  return name, self:text(name)
end

-- Gives the text that the last edited file had.
function Folder:undo()
  local last = self.last
  self.files[last.name][last.key] = last.value
  return self:text(last.name)
end

return function(seed)
  local dice = newDice(seed)
  local files = { ["parts/Part.xml"] = { name = "Part", include = "" } }
  local names = { "parts/Part.xml", "a.lua", "b.lua" }
  files["a.lua"], files["b.lua"] = { source = SCRIPTS[1] }, { source = SCRIPTS[2] }
  for index = 1, TEMPLATES do
    local file = { name = "T" .. index, include = "", script = dice:pick(CHOICES.script) }
    if index <= 4 then
      file.use, file.extra = CHOICES.use[dice:roll(5)], CHOICES.extra[dice:roll(5)]
    end
    names[#names + 1], files[index .. ".xml"] = index .. ".xml", file
  end
  files["1.xml"].include, files["1.xml"].extra = '<Include filename="parts/Part.xml"/>', CHOICES.extra[4]
  -- A subtree that cannot run alone, a sensor that only another tree reads, and a choice by another's values.
  files["2.xml"].use, files["2.xml"].extra = CHOICES.use[2], CHOICES.extra[2]
  if dice:oneIn(2) then
    files["5.xml"].test, files["1.xml"].use, files["3.xml"].use, files["4.xml"].use = "lent > 0", "", "", ""
  end
  if dice:oneIn(2) then
    files["3.xml"].extra, files["3.xml"].test, files["6.xml"].extra = CHOICES.extra[3], "sees", CHOICES.extra[3]
  end
  if dice:oneIn(2) then
    files["4.xml"].use, files["4.xml"].extra = CHOICES.use[6], CHOICES.extra[5]
  end
  return setmetatable({ dice = dice, files = files, names = names }, Folder)
end
