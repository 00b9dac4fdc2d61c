"""The kernel as WebAssembly: building it from Numba's output, and running it inside Pyodide."""
