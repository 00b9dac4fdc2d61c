"""`exp` and `log`, from additions, multiplications and divisions alone.

Each system's own library rounds them a little differently, and one bit can change a move. These give the same
bits on every processor and in WebAssembly, and are right to about one part in 10^15.
"""

import math

from cassino.bots.kernel.compiler.instructions import float_bits, from_bits
from cassino.bots.kernel.compiler.jit import inner

_LN2 = 0.6931471805599453
# ln 2 in two parts. The first has few bits, so its multiples are exact.
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
_FRACTION_BITS = 52
_BIAS = 1023
_SQRT_HALF_BITS = 0x3FE6A09E667F3BCD
_SMALLEST = 2.0**-1022
_LIMIT = 708.0
_EXP_SERIES = tuple(1 / math.factorial(power) for power in range(13, -1, -1))
_ATANH_SERIES = tuple(2 / power for power in range(19, 0, -2))


@inner
def exp(power: float) -> float:
    """Beyond ±708 the result is infinity or zero."""
    if not abs(power) <= _LIMIT:
        return 0.0 if power < 0 else power * math.inf
    doublings = int(power / _LN2 + (0.5 if power > 0 else -0.5))
    rest = power - doublings * _LN2_HIGH - doublings * _LN2_LOW
    total = 0.0
    for term in _EXP_SERIES:
        total = total * rest + term
    return total * from_bits(doublings + _BIAS << _FRACTION_BITS)


@inner
def log(number: float) -> float:
    """Of a finite number. Anything below 2^-1022 counts as zero."""
    if number < _SMALLEST:
        return -math.inf
    # number = 2^doublings * near_one, and ln(near_one) = 2 atanh(ratio).
    bits = float_bits(number)
    doublings = bits - _SQRT_HALF_BITS >> _FRACTION_BITS
    near_one = from_bits(bits - (doublings << _FRACTION_BITS))
    ratio = (near_one - 1) / (near_one + 1)
    total = 0.0
    for term in _ATANH_SERIES:
        total = total * (ratio * ratio) + term
    return doublings * _LN2_HIGH + (total * ratio + doublings * _LN2_LOW)
