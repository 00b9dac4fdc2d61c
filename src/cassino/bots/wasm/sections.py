"""Turns the kernel's object file into a module that runs in another module's memory.

A single object that calls nothing outside itself is already valid WebAssembly, so no linker is needed. Only
its constants must move: left in place, they would be written over the start of the memory that it shares.
"""

from io import BytesIO

HEADER = b"\0asm\1\0\0\0"
CUSTOM, IMPORT, DATA, DATA_COUNT = 0, 2, 11, 12
FUNCTION, TABLE, MEMORY = range(3)


def split(object_file: bytes) -> tuple[bytes, bytes, list[str]]:
    """The code alone, the constants that it expects at `__memory_base`, and all that it imports."""
    stream = BytesIO(object_file.removeprefix(HEADER))
    code, constants, imports = HEADER, b"", []
    while kind := stream.read(1):
        body = _sized(stream)
        if kind[0] == IMPORT:
            imports = _imports(BytesIO(body))
        if kind[0] == DATA:
            constants = _constants(BytesIO(body))
        elif kind[0] == CUSTOM and _sized(BytesIO(body)) == b"reloc.DATA":
            raise ValueError("The kernel's constants hold an address, which only a linker could set.")
        elif kind[0] not in (CUSTOM, DATA_COUNT):
            code += kind + _with_size(body)
    return code, constants, imports


def custom_section(name: str, content: bytes) -> bytes:
    return bytes([CUSTOM]) + _with_size(_with_size(name.encode()) + content)


def _imports(section: BytesIO) -> list[str]:
    names = []
    for _ in range(_number(section)):
        names.append(f"{_sized(section).decode()}.{_sized(section).decode()}")
        kind = _number(section)
        if kind != MEMORY:
            _number(section)  # its type
        if kind in (TABLE, MEMORY):
            for _ in range(1 + _number(section) % 2):  # its least size, and perhaps its most
                _number(section)
        elif kind != FUNCTION:
            _number(section)  # whether a global can change
    return names


def _constants(section: BytesIO) -> bytes:
    image = b""
    for _ in range(_number(section)):
        section.read(2)  # an active segment, and `i32.const`
        offset = _number(section)
        section.read(1)  # `end`
        image = image.ljust(offset, b"\0") + _sized(section)
    return image


def _number(stream: BytesIO) -> int:
    """LEB128: seven bits a byte, lowest first, with the top bit set where more follow."""
    byte = stream.read(1)[0]
    return byte if byte < 0x80 else byte & 0x7F | _number(stream) << 7


def _sized(stream: BytesIO) -> bytes:
    return stream.read(_number(stream))


def _with_size(body: bytes) -> bytes:
    size = [len(body) >> shift & 0x7F | 0x80 for shift in range(0, 28, 7)]
    return bytes([*size, 0]) + body
