# The bundled example. Its data are simulated.
simulation: {protein_count: 900, purification_count: 700, depth: 4.0, seed: 1}
dataset:
  title: Simulated screen
  purifications: results/example/simulated/purifications.tsv
  references:
    Planted complexes: results/example/simulated/complexes.tsv
