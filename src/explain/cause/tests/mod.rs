mod examples;
mod property;
mod world;
