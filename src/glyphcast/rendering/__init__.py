"""Pictures and films of solids: a camera, lights and a floor, rasterised or ray-traced."""
