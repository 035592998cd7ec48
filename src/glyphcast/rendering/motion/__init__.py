"""Letters that move: colliders, falling, and animations."""
