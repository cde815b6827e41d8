"""The ten steps of an attack, clinches, movement and social combat."""
