# From the checkout: conda env create --file environment.yml && conda activate tapmine
name: tapmine
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - c-compiler # for immutables, which Snakemake needs and which has no wheel
  - pip
  - pip: # Snakemake is not on conda-forge
      - --constraint requirements.lock
      - .
