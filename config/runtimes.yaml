# The `runtimes` target.
runtimes:
  time_limit: 5       # seconds for one point
  yeast_file: null    # your copy of the yeast compendium, a row for each gene; otherwise it is simulated
  supports:
    yeast: [30, 24, 18, 12, 8, 5, 3, 2]
    nci60: [30, 28, 26, 24, 22, 20, 18]
    thrombin: [12, 10, 8, 6, 4, 3, 2]
    webview: [20, 16, 12, 10, 8, 6, 4, 2]
