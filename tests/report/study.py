"""The names in the simulated study that the browser tests look at."""

ODD_NAMES = ["<b>x", "=1+1", "</script><script>alert(1)</script>", '@a "b" & c#d', "$x$"]
ODD_CONDITION, ODD_MATCH = "+<i>drug", "-<b>known"
SHARED = "MTR4"
COMPLEXES = [
    ODD_NAMES,
    ["YOL021C", "YHR081W", "RRP4", "RRP6", "SKI7", SHARED],
    ["TRF4", "TRF5", "AIR1", "AIR2", SHARED],
    ["TP53", "MDM2", "MDM4", "USP7"],
    ["TP53RK", "TP53BP1", "OSGEP", "LAGE3"],
    *([f"P{group}x{member}" for member in range(4)] for group in range(12)),
]
STICKY = ["HSPA8", *(f"S{number}" for number in range(30))]
CONTROLS = ["control1", "control2", "control3"]
