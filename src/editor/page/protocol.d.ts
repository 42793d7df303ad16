// Generated from Rust's types by
// UPDATE_PAGE_TYPES=1 cargo test --features page-types --bin behavior-tree page_types

/**
 * An element that is not in a file yet.
 */
export type Draft = { name: string, attributes: Array<[string, string]>, children: Array<Draft>, };

export type Edit = { "do": "add", place: Place, draft: Draft, } | { "do": "paste", place: Place, text: string, } | { "do": "move", id: number, place: Place, } | { "do": "duplicate", id: number, } | { "do": "wrap", id: number, draft: Draft, } | { "do": "unwrap", id: number, } | { "do": "remove", id: number, } | { "do": "changeKind", id: number, name: string, } | { "do": "set", id: number, name: string, value: string | null, typing: number | null, } | { "do": "rename", id: number, name: string, } | { "do": "addTemplate", id: number, name: string, } | { "do": "include", id: number, path: string, };

export type Place = { "side": "before", "target": number } | { "side": "after", "target": number } | { "side": "inside", "target": number };
