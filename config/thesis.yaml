# The `thesis` target. The chapter gives few settings, so these are our choices.
thesis:
  datasets:
    gav02:
      purifications: gav02
      references: [reguly, mips]
      scoring: {baits_only: true}
      error_model: {false_negative: 0.2, false_positive: 0.3}
      methods:
        maximal: {min_support: [2, 3, 4, 5, 6, 8]}
        merged: {min_overlap: [2, 3, 5], min_support: [2, 3, 4, 5, 6]}
        probabilistic: {max_size: [2, 5, 10], candidates: [100, 300, 1000, 3000, 10000]}
  comparisons:
    "4_7":
      title: Probabilistic against exact sets (Gav02, baits only; ν = 0.2, φ = 0.3)
      dataset: gav02
      methods: [maximal, probabilistic]
    "4_8":
      title: Merged against exact sets (Gav02, baits only)
      dataset: gav02
      methods: [maximal, merged]
