// The events that the open file's trees can take and send, with their fields.

/** @import { Item } from "../types.js" */
import { here } from "../location.js";
import { declaredFor, nameOf } from "../model.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { editHere } from "./changes.js";
import { addUnderRoot, adding, declarationRow, editName, group, newDeclaration, valueRow } from "./declarations.js";
import { textInput } from "./fields.js";

const addEvent = async () => editName(await addUnderRoot(newDeclaration("Event")));

/** @param {Item} event */
async function addField({ id }) {
  const draft = newDeclaration("Field", { type: "float" });
  editName(await editHere({ do: "add", place: { side: "inside", target: id }, draft }));
}

/** @param {Item} event */
function eventRows(event) {
  const title = "Seconds for which it waits to be taken. With 0 it lasts one tick.";
  const fields = [h("span.unit", { title }, "keep"), textInput(event, "keep", { placeholder: "0", title })];
  const props = { "aria-label": `Add a field to ${nameOf(event)}`, onclick: adding(() => addField(event)) };
  return h(
    "div.with-fields",
    { key: event.id },
    declarationRow(event, { fields, summary: event.file === here.file ? [] : [`in ${event.file}`] }),
    h("div.fields", {}, event.children.map(valueRow), h("button.quiet", props, icon("add"), "Field")),
  );
}

export function events() {
  const hint = "Something that happens, such as a noise. The game or a Send node sends it, and an On node takes it.";
  const about = { title: "Events", noun: "an event", hint, add: addEvent };
  return group(about, declaredFor("Event", here).map(eventRows));
}
