# From the checkout: conda env create --file environment.yml && conda activate tapmine
name: tapmine
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip: # Snakemake is not on conda-forge
      - --constraint requirements.lock
      - .
