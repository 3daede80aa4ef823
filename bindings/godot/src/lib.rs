//! Riposte as a Godot addon. It has no rule of combat of its own: it carries input, poses and events across.
//!
//! The comments on the registered classes are their pages in Godot's own help.

mod action;
mod animator;
mod body;
mod contact;
mod content;
mod editor;
mod events;
mod fighter;
mod frame;
mod member;
mod navigator;
mod saves;
mod stage;
mod values;
mod walls;
mod world;

struct Riposte;

// SAFETY: The extension only registers classes, and keeps no object past the nodes that own it.
#[godot::init::gdextension]
unsafe impl godot::init::ExtensionLibrary for Riposte {}
