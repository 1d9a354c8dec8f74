# The `thesis` target. The chapter gives few settings, so most of these are our choices.
thesis:
  experiments:
    "4_2": {rows: 500, columns: 2000, density: 0.15, support: 0.2, errors: [0.1, 0.2, 0.3, 0.4], largest_size: 10}
    "4_3": {false_negative: 0.2, false_positive: 0.3}
    "4_4":
      sizes: [10, 20, 30, 40, 50, 70, 100, 150, 200, 300, 400, 500]
      noises: [0.1, 0.2, 0.3, 0.4]
      repeats: 5
      seed: 0
    "4_5":
      sizes: [10, 30, 50, 70, 90, 110, 130, 150, 170, 190, 210, 230, 250,
              270, 290, 310, 330, 350, 370, 390, 410, 430, 450, 470, 490]
      decoy_sizes: [10, 20, 30, 50, 70, 110, 170, 250]
      noise: 0.3
      candidates: [5, 100]
      repeats: 3
      seed: 0

  datasets:
    gav02:
      purifications: gav02
      references: [reguly, mips]
      scoring: {baits_only: true}
      error_model: {false_negative: 0.2, false_positive: 0.3}
      methods:
        maximal: {min_support: [2, 3, 4, 5, 6, 8]}
        fault-tolerant: {tolerance: [1, 2], min_support: 2, min_item_support: [2, 3, 4, 5, 6]}
        error-tolerant: {algorithm: [exhaustive, greedy], error: 0.2, min_support: 2, min_item_support: [2, 3, 4, 5, 6]}
        probabilistic: {max_size: [2, 5, 10], candidates: [100, 300, 1000, 3000, 10000]}
        merged: {min_overlap: [2, 3, 5], min_support: [2, 3, 4, 5, 6]}
    gav06:
      purifications: gav06
      references: [reguly]
      published: [gavin-core, gavin-all, hart, bt409]
      scoring: {baits_only: true}
      methods:
        maximal: {min_support: [2, 3, 5, 8, 12, 20]}
        merged: {min_overlap: [5, 12], min_support: [2, 3, 5, 8, 12, 20]}
        clustering: {min_similarity: [0.05, 0.1, 0.2, 0.3, 0.5]}

  comparisons:
    "4_6":
      title: Fault-tolerant against exact sets (Gav02, baits only; at least 2δ + 2 proteins)
      dataset: gav02
      methods: [maximal, fault-tolerant]
    "4_7":
      title: Probabilistic against exact sets (Gav02, baits only)
      dataset: gav02
      methods: [maximal, probabilistic]
    "4_8":
      title: Merged against exact sets (Gav02, baits only)
      dataset: gav02
      methods: [maximal, merged]
    "4_9":
      title: Merged sets against clustering (Gav06, baits only)
      dataset: gav06
      methods: [maximal, merged, clustering, published]

  accuracy_and_time:
    title: Accuracy against running time (Gav02, baits only)
    dataset: gav02
    methods: [maximal, fault-tolerant, error-tolerant, probabilistic, merged]
