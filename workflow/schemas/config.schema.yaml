# The structure of a config. The methods, their settings and the reading settings are added from the
# package's own tables when it is checked, by tapmine.pipeline.config.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
properties:
  datasets:
    type: [object, "null"]
    propertyNames:
      type: string
      pattern: '^(?!(thesis|runtimes|public|logs)$)\w[\w.+ -]*$'
      errorMessage: >-
        a dataset's name must be text of letters, digits, spaces and . _ + -,
        and none of thesis, runtimes, public and logs ({})
    additionalProperties: {$ref: "#/$defs/dataset"}
  references:
    $ref: "#/$defs/references"
    default: []
  scoring:
    $ref: "#/$defs/scoring"
    default: {}
  error_model:
    $ref: "#/$defs/error_model"
    default: {}
  predict:
    $ref: "#/$defs/predict"
    default: {}
  methods:
    $ref: "#/$defs/methods"
    default:
      maximal: {min_support: [2, 3, 5], max_sets: 200000}
      merged: {min_support: 2, min_overlap: [1, 2, 3, 5], max_sets: 200000}
      probabilistic: {max_size: 5, candidates: [100, 300, 1000, 3000]}
      socio-affinity: {edges_per_protein: [0.25, 0.5, 1, 2, 4]}
    defaultIfNotFitted: # the data as given are full of background, and need stricter settings
      maximal: {min_support: [2, 3, 5, 8], max_sets: 200000}
      merged: {min_support: 3, min_overlap: [2, 3, 5, 8], max_sets: 200000}
      probabilistic: {max_size: 5, candidates: [30, 100, 300, 1000]}
      socio-affinity: {edges_per_protein: [0.25, 0.5, 1, 2, 4]}
  slurm_account: {type: [string, integer, "null"]}
  slurm_partition: {type: [string, integer, "null"]}
  runtimes:
    type: object
    additionalProperties: false
    properties:
      time_limit: {type: number, exclusiveMinimum: 0}
      yeast_file: {type: [string, "null"]}
      supports:
        type: object
        additionalProperties: false
        properties:
          yeast: {$ref: "#/$defs/counts"}
          nci60: {$ref: "#/$defs/counts"}
          thrombin: {$ref: "#/$defs/counts"}
          webview: {$ref: "#/$defs/counts"}
  thesis:
    type: object
    additionalProperties: false
    properties:
      datasets:
        type: object
        additionalProperties: {$ref: "#/$defs/dataset"}
      comparisons:
        type: object
        additionalProperties: {$ref: "#/$defs/comparison"}
      accuracy_and_time: {$ref: "#/$defs/comparison"}
      experiments:
        type: object
        additionalProperties: false
        properties:
          "4_2":
            additionalProperties: false
            properties:
              rows: {type: integer, minimum: 1}
              columns: {type: integer, minimum: 1}
              density: {$ref: "#/$defs/share"}
              support: {$ref: "#/$defs/share"}
              errors: {type: array, items: {$ref: "#/$defs/share"}}
              largest_size: {type: integer, minimum: 1}
          "4_3": {$ref: "#/$defs/error_model"}
          "4_4":
            additionalProperties: false
            properties:
              sizes: {$ref: "#/$defs/counts"}
              noises: {type: array, items: {$ref: "#/$defs/share"}}
              repeats: {type: integer, minimum: 1}
              seed: {type: integer, minimum: 0}
          "4_5":
            additionalProperties: false
            properties:
              sizes: {$ref: "#/$defs/counts"}
              decoy_sizes: {$ref: "#/$defs/counts"}
              noise: {$ref: "#/$defs/share"}
              candidates: {$ref: "#/$defs/counts"}
              repeats: {type: integer, minimum: 1}
              seed: {type: integer, minimum: 0}

$defs:
  share: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
  counts: {type: array, minItems: 1, items: {type: integer, minimum: 1}}
  comparison:
    type: object
    additionalProperties: false
    required: [title, dataset, methods]
    properties:
      title: {type: string}
      dataset: {type: string}
      methods: {type: array, items: {type: string}}
  dataset:
    type: [object, string, array]
    minItems: 1
    items: {type: string}
    additionalProperties: false
    properties:
      purifications: {type: [string, array], minItems: 1, items: {type: string}}
      title: {type: string}
      published: {$ref: "#/$defs/references"}
      references: {$ref: "#/$defs/references"}
      scoring: {$ref: "#/$defs/scoring"}
      error_model: {$ref: "#/$defs/error_model"}
      predict: {$ref: "#/$defs/predict"}
      methods: {$ref: "#/$defs/methods"}
  references:
    type: [string, array, object]
    items: {type: string}
    additionalProperties: {type: string}
  scoring:
    type: object
    additionalProperties: false
    properties:
      baits_only: {type: boolean}
      max_complex_size: {type: integer, minimum: 2}
      organism: {type: [string, "null"]}
      localisation: {type: [string, "null"]}
  predict:
    type: object
    propertyNames: {$ref: "#/$defs/grid/propertyNames"}
  error_model:
    type: object
    additionalProperties: false
    properties:
      false_negative: {type: number, minimum: 0, exclusiveMaximum: 1}
      false_positive: {type: number, minimum: 0, exclusiveMaximum: 1}
      fitted: {type: boolean}
  methods:
    type: object
    additionalProperties: false
  sweep:
    type: [object, array, "null"]
    minItems: 1
    items: {type: object, $ref: "#/$defs/grid"}
    $ref: "#/$defs/grid"
  grid:
    propertyNames:
      not: {enum: [false_negative, false_positive, threads]}
      errorMessage: error rates belong under error_model, and threads follow --cores
    additionalProperties:
      type: [array, number, string, boolean, "null"]
      minItems: 1
      items: {type: [number, string, boolean, "null"]}
