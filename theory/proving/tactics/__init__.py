"""Heuristics that propose steps to the kernel. A fault here can lose a proof, but not make one."""
