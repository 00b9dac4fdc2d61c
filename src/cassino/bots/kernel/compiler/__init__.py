"""From kernel functions to machine code: Numba writes LLVM code, which is optimised once, as a whole."""
