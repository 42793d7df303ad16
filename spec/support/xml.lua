-- Writes the parts of a tree file that a spec is not about.
local xml = {}

-- "float hp = 100, trigger hit" as <Variable> elements.
function xml.variables(list)
  local elements = ""
  for item in (list or ""):gmatch("[^,]+") do
    local kind, name, value = item:match("^%s*(%S+)%s+([^%s=]+)%s*=?%s*(.-)%s*$")
    value = value ~= "" and (' value="' .. value .. '"') or ""
    elements = elements .. ('<Variable name="%s" type="%s"%s/>'):format(name, kind, value)
  end
  return elements
end

-- `parts` may have `variables` (as above), `declarations` (XML for <BlackBoard>), `race` and `script` (XML).
function xml.template(name, nodes, parts)
  parts = parts or {}
  return table.concat({
    ('<BehaviorTemplate name="%s"%s>'):format(name, parts.race and (' race="' .. parts.race .. '"') or ""),
    "<BehaviorTree>" .. nodes .. "</BehaviorTree>",
    "<BlackBoard>" .. xml.variables(parts.variables) .. (parts.declarations or "") .. "</BlackBoard>",
    (parts.script or "") .. "</BehaviorTemplate>",
  })
end

-- A file with the template `Unit`, then `parts.root` (more XML for <Root>). Lines count as they do in `nodes`.
function xml.file(nodes, parts)
  return "<Root>" .. xml.template("Unit", nodes, parts) .. (parts and parts.root or "") .. "</Root>"
end

return xml
