datasets:
  first:
    purifications: purifications.tsv
    references: {Closed: closed.tsv}
    replicates: keep
predict: {max_fdr: 0.5}
scoring: {baits_only: false, max_complex_size: 50}
error_model: {false_negative: 0.1, false_positive: 0.4}
methods:
  closed: {min_support: [1, 2]}
