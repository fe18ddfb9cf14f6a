"""Times the whole library and every command, through each interface, and marks what stands out."""
