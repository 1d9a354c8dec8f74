# With no dataset, the simulated example runs. A path is relative to the working folder, or to this file.
# Public data goes by name: `tapmine fetch` lists it.
datasets:
  # my_screen:
  #   purifications: data/purifications.csv
  #   references: [mips, reguly]        # optional

# The keys below hold for every dataset. Each can also be given inside one. The values are the defaults.

# scoring:
#   baits_only: false                   # judge only proteins that were baits, as the thesis does
#   max_complex_size: 50                # larger reference complexes are left out

# error_model:                          # D̂, which the probabilistic miner reads
#   false_negative: 0.2                 # ν
#   false_positive: 0.3                 # φ

# Only the methods listed here run. Their settings are those of `tapmine mine METHOD --help`.
# A list of values is a sweep, and the last list runs along a curve in the figure.
# methods:
#   maximal: {min_support: [2, 3, 5, 8]}
#   merged: {min_support: 3, min_overlap: [2, 3, 5, 8]}
#   probabilistic: {max_size: 5, candidates: [30, 100, 300, 1000]}
