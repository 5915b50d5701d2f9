"""The NumPy peer of `bench/run vmd`: the algorithm of loadcast.core.signal.Vmd, on each window of a series.

Arguments: a file of values, the window's length, K, alpha and the iteration cap.
Prints each window's iterations and newest mode values, and last the CPU seconds of the fastest of three passes.
"""

import sys
import time

import numpy as np


def extend(window: np.ndarray, size: int) -> np.ndarray:
    """Continues the window with an autoregression fitted by Burg's method."""
    mean = window.mean()
    out = np.zeros(size)
    centred = out[: len(window)] = window - mean
    reach = 2 * np.abs(centred).max()
    forward = backward = centred[-256:]
    coefficients, floor = np.zeros(0), 0.0
    for _ in range(min(16, len(window) // 4)):
        forward, backward = forward[1:], backward[:-1]
        energy = forward @ forward + backward @ backward
        if energy <= floor:
            break
        floor = max(floor, 1e-12 * energy)
        reflection = 2 * (forward @ backward) / energy
        forward, backward = forward - reflection * backward, backward - reflection * forward
        coefficients = np.append(reflection, coefficients - reflection * coefficients[::-1])
    for t in range(len(window), size):
        out[t] = min(reach, max(-reach, coefficients @ out[t - len(coefficients) : t]))
    return out + mean


def decompose(window: np.ndarray, count: int, alpha: float, cap: int) -> tuple[np.ndarray, int]:
    size = 1 << (len(window) + 31).bit_length()
    extended = extend(window, size)
    bins = np.arange(size) * (0.5 / size)
    # But for this phase, the spectrum of a mirrored signal is real.
    phase = np.exp(1j * np.pi * bins)
    left = (np.fft.rfft(np.concatenate([extended, extended[::-1]]))[:size] / phase).real.copy()
    empty = 1e-16 * (left @ left)
    spectra = [np.zeros(size)] * count
    centres = [0.5 * k / count for k in range(count)]
    iterations, change = 0, 1.0
    while iterations < cap and change >= 1e-7:
        iterations, change = iterations + 1, 0.0
        for k, previous in enumerate(spectra):
            left += previous
            spectra[k] = spectrum = left / (1 + alpha * (bins - centres[k]) ** 2)
            left -= spectrum
            energy = spectrum @ spectrum
            if energy > empty:
                centres[k] = (spectrum * bins) @ spectrum / energy
                step = spectrum - previous
                change += step @ step / energy
    modes = np.fft.irfft(np.array(spectra)[np.argsort(centres)] * phase, 2 * size)
    return modes[:, : len(window)], iterations


def main(path: str, length: str, count: str, alpha: str, cap: str) -> None:
    windows = np.lib.stride_tricks.sliding_window_view(np.loadtxt(path), int(length))
    seconds = []
    for _ in range(3):
        started = time.thread_time()
        results = [decompose(window, int(count), float(alpha), int(cap)) for window in windows]
        seconds.append(time.thread_time() - started)
    for modes, iterations in results:
        print(iterations, *modes[:, -1])
    print(min(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
