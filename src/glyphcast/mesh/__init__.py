"""Meshes and scenes: triangles with materials, their booleans and their repair."""
