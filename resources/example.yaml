# The bundled example. Its data are simulated.
simulation:
  quantity: count
  protein_count: 400
  purification_count: 120
  runs_per_bait: 3
  control_count: 9
  depth: 40.0  # a deeper background has more closed sets than the default limit
  miss_rate: 0.1
  repeats: 0.0
  seed: 1
dataset:
  title: Simulated screen
  purifications: results/example/simulated/purifications.tsv
  references:
    Planted complexes: results/example/simulated/complexes.tsv
