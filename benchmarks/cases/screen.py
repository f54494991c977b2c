from benchmarks.case import page

CASES = [
    page("referee_screen"),
]
