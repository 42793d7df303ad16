//! Tells the linker that the Lua functions come from the program that loads the module.
//!
//! Linux allows that by default. On Windows, mlua imports them from `lua51.dll` (or `lua54.dll` and so on) by name.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_CLI").is_some() {
        // The program embeds this folder, and the compiler alone would not notice a new file in it.
        println!("cargo::rerun-if-changed=src/editor/page");
    }
    // The program and the module both embed this one.
    println!("cargo::rerun-if-changed=lua");
    // The tests and the launcher compile Lua for the same platform.
    println!("cargo::rustc-env=BUILD_TARGET={}", env::var("TARGET").expect("cargo sets TARGET"));

    let is_module = env::var_os("CARGO_FEATURE_MODULE").is_some();
    if is_module && env::var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-undefined,dynamic_lookup");
    }
}
