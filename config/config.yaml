# With no dataset, the simulated example runs. A path is relative to the working folder, or to this file.
# Public data goes by name: `tapmine fetch` lists it.
datasets:
  # my_screen:
  #   purifications: data/purifications.csv     # or a list of files, to pool them
  #   references: [mips, reguly]                # optional
  #   identifiers: yeast-identifiers            # optional, like every option of `tapmine convert --help`

# The keys below hold for every dataset. Each can also be given inside one. The values are the defaults.

# predict:
#   max_fdr: 0.1                        # each complex has its own probability in the result

# scoring:
#   baits_only: false                   # judge only proteins that were baits, as the thesis does
#   max_complex_size: 50                # larger reference complexes are left out
#   localisation: null                  # a table of compartments, such as huh

# D̂, which the miners read. It is fitted to the screen. To use the thesis's D̂, and to mine the data as
# given, state its rates instead: {false_negative: 0.2, false_positive: 0.3}
# error_model:
#   fitted: true

# The methods to run beside predict; {} for none. Their settings are those of `tapmine mine METHOD --help`.
# A list of values is a sweep, and the last list runs along a curve in the figure.
# methods:
#   maximal: {min_support: [2, 3, 5], max_sets: 200000}
#   merged: {min_support: 2, min_overlap: [1, 2, 3, 5], max_sets: 200000}
#   probabilistic: {max_size: 5, candidates: [100, 300, 1000, 3000]}
#   socio-affinity: {edges_per_protein: [0.25, 0.5, 1, 2, 4]}    # where the program mcl is installed

# For `tapmine run --executor slurm`:
# slurm_account: null
# slurm_partition: null
