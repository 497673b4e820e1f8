"""Generators of the Neon theme's pictures, sounds and font."""
