"""The agents' engine. `world.py` is the way in. The C# and C++ runtimes mirror it by file name."""
