"""Prints measurements beside their targets, and remembers whether any was missed."""


class Report:
    def __init__(self) -> None:
        self.exit_code = 0

    def ratio(self, name: str, ours: float, theirs: float, target: float | None) -> None:
        figures = f"{ours:8.2f} ms against {theirs:8.1f} ms {theirs / ours:7.1f}×"
        if target is None:
            print(f"{name:48} {figures}", flush=True)
        else:
            self._line(name, figures, f"≥ {target:g}×", theirs / ours >= target)

    def at_most(self, name: str, value: float, target: float) -> None:
        self._line(name, f"{value:8.4g}", f"≤ {target:g}", value <= target)

    def at_least(self, name: str, value: float, target: float) -> None:
        self._line(name, f"{value:8.4g}", f"≥ {target:g}", value >= target)

    def fault(self, name: str, what: str) -> None:
        print(f"{name:48} FAILS: {what}", flush=True)
        self.exit_code = 1

    def _line(self, name: str, figures: str, target: str, met: bool) -> None:
        print(f"{name:48} {figures}  {'meets' if met else 'MISSES'} {target}", flush=True)
        if not met:
            self.exit_code = 1
