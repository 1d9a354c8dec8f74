# With no dataset, the simulated example runs. A path is relative to the working folder, or to this file.
# Public data goes by name: `tapmine fetch` lists it.
datasets:
  # my_screen:
  #   purifications: data/purifications.csv     # or a list of files, to pool them
  #   references: [mips, reguly]                # optional
  #   identifiers: yeast-identifiers            # optional, like every option of `tapmine convert --help`

# The keys below hold for every dataset. Each can also be given inside one. The values are the defaults.

# predict:
#   max_fdr: 0.5                        # each complex has its own FDR in the result

# scoring:
#   baits_only: false                   # judge only proteins that were baits, as the thesis does
#   max_complex_size: 50                # larger reference complexes are left out
#   localisation: null                  # a table of compartments, such as huh

# error_model:                          # D̂, which the probabilistic miner reads. Or just: {fitted: true}
#   false_negative: 0.2                 # ν
#   false_positive: 0.3                 # φ

# The methods to run beside predict; {} for none. Their settings are those of `tapmine mine METHOD --help`.
# A list of values is a sweep, and the last list runs along a curve in the figure.
# methods:
#   maximal: {min_support: [2, 3, 5, 8], max_sets: 200000}
#   merged: {min_support: 3, min_overlap: [2, 3, 5, 8], max_sets: 200000}
#   probabilistic: {max_size: 5, candidates: [30, 100, 300, 1000]}
#   socio-affinity: {edges_per_protein: [0.25, 0.5, 1, 2, 4]}    # where the program mcl is installed

# For `tapmine run --executor slurm`:
# slurm_account: null
# slurm_partition: null
