openapi: 3.1.0
info:
  title: papersift
  version: 0.3.0
  description: Reads scholarly papers. Later releases may add fields, error codes,
    warning codes and section roles.
  license:
    name: MIT
    identifier: MIT
components:
  securitySchemes:
    adminToken:
      type: http
      scheme: bearer
  schemas:
    Problem:
      type: object
      required:
        - type
        - title
        - status
        - code
        - detail
        - retryable
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          description: Stable. Later releases may add codes.
          type: string
        detail:
          description: What went wrong, and how to fix it.
          type: string
        option:
          description: The option or setting that would fix the problem.
          examples:
            - labelField
            - maxPdfBytes
          type: string
        retryable:
          description: Whether the same request may succeed later.
          type: boolean
paths:
  /openapi.yaml:
    get:
      operationId: openApi
      summary: This OpenAPI description
      tags:
        - service
      responses:
        "200":
          description: OpenAPI 3.1
          content:
            application/yaml:
              schema:
                type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /metrics:
    get:
      operationId: metrics
      summary: Metrics for Prometheus
      tags:
        - service
      responses:
        "200":
          description: Prometheus's text format.
          content:
            text/plain:
              schema:
                type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /health:
    get:
      operationId: health
      summary: Whether the process is alive
      tags:
        - service
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - status
                properties:
                  status:
                    type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /ready:
    get:
      operationId: ready
      summary: Whether the service accepts requests
      tags:
        - service
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - status
                properties:
                  status:
                    type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /classify:
    post:
      operationId: classify
      summary: Everything about a paper
      tags:
        - papers
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
                - file
              properties:
                file:
                  format: binary
                  type: string
                  description: A PDF or text. The field may have any name.
          application/pdf:
            schema:
              format: binary
              type: string
          application/octet-stream:
            schema:
              format: binary
              type: string
          text/plain:
            schema:
              type: string
          text/html:
            schema:
              description: A landing page with citation_* or Dublin Core meta tags.
              type: string
          application/json:
            schema:
              description: Other fields are ignored, and null counts as absent.
              type: object
              properties:
                id:
                  type:
                    - string
                    - integer
                    - "null"
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The caller's own name for the paper, echoed in the answer.
                title:
                  type:
                    - string
                    - "null"
                abstract:
                  type:
                    - string
                    - "null"
                introduction:
                  type:
                    - string
                    - "null"
                conclusion:
                  type:
                    - string
                    - "null"
                text:
                  type:
                    - string
                    - "null"
                  description: The full text. The other fields win over what is found in it.
            example:
              title: Star formation in dwarf galaxies at high redshift
              abstract: We measure how fast stars form in two hundred dwarf galaxies, from
                their ultraviolet light.
          application/x-ndjson:
            schema:
              description: Other fields are ignored, and null counts as absent.
              type: object
              properties:
                id:
                  type:
                    - string
                    - integer
                    - "null"
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The caller's own name for the paper, echoed in the answer.
                title:
                  type:
                    - string
                    - "null"
                abstract:
                  type:
                    - string
                    - "null"
                introduction:
                  type:
                    - string
                    - "null"
                conclusion:
                  type:
                    - string
                    - "null"
                text:
                  type:
                    - string
                    - "null"
                  description: The full text. The other fields win over what is found in it.
            example:
              title: Star formation in dwarf galaxies at high redshift
              abstract: We measure how fast stars form in two hundred dwarf galaxies, from
                their ultraviolet light.
      parameters:
        - schema:
            pattern: ^([a-z0-9][a-z0-9_-]{0,63}(@[0-9]{1,9})?(,[a-z0-9][a-z0-9_-]{0,63}(@[0-9]{1,9})?)*)?$
            title: names of models with commas between, as in fields,arxiv@1
            type: string
          in: query
          name: models
          required: false
          description: The category models, separated by commas.
        - schema:
            default: false
            type: boolean
          in: query
          name: explain
          required: false
          description: Adds the words that most influenced each verdict. For a user's
            model, this needs the admin token.
        - schema:
            default: false
            type: boolean
          in: query
          name: full
          required: false
          description: Adds the sections' text and citations, the references, the
            captions, the footnotes and the tables.
        - schema:
            default: false
            type: boolean
          in: query
          name: blocks
          required: false
          description: Adds the blocks and the sizes of the pages to the full record.
        - schema:
            default: false
            type: boolean
          in: query
          name: ocr
          required: false
          description: read scans with Tesseract
        - schema:
            pattern: ^(script/)?[A-Za-z][A-Za-z0-9_-]{0,39}([+
              ](script/)?[A-Za-z][A-Za-z0-9_-]{0,39}){0,7}$
            title: up to eight of Tesseract's language codes with + between, as in deu or
              chi_sim+eng
            type: string
          in: query
          name: ocrLanguage
          required: false
          description: "read scans in this language: Tesseract's code, as in deu or
            chi_sim+eng"
        - schema:
            type: string
          example: windows-1252
          in: query
          name: encoding
          required: false
          description: The encoding of text that is not UTF-8, if its content type states
            no charset.
        - schema:
            type: string
          in: query
          name: id
          required: false
          description: Echoed in the answer. A JSON body has its own `id` field.
        - schema:
            type: string
            enum:
              - json
              - bibtex
              - ris
              - csl-json
              - tei
              - markdown
              - chunks
            default: json
          in: query
          name: format
          required: false
        - schema:
            minimum: 200
            maximum: 1000000
            default: 2000
            type: integer
          in: query
          name: chunkChars
          required: false
          description: The most characters in a chunk.
      responses:
        "200":
          description: The answer, in the format that is asked for. A batch gets one for
            each line.
          content:
            application/json:
              schema:
                type: object
                required:
                  - title
                  - authors
                  - abstract
                  - keywords
                  - authorDetails
                  - identifiers
                  - publication
                  - translations
                  - confidence
                  - pages
                  - language
                  - isResearchPaper
                  - researchPaperProbability
                  - isCs
                  - csProbability
                  - categories
                  - keyphrases
                  - subtopics
                  - sections
                  - models
                  - warnings
                properties:
                  title:
                    anyOf:
                      - type: string
                      - type: "null"
                  authors:
                    type: array
                    items:
                      type: string
                  abstract:
                    anyOf:
                      - type: string
                      - type: "null"
                  keywords:
                    description: The keywords that the authors gave.
                    type: array
                    items:
                      type: string
                  authorDetails:
                    description: In the order of the authors.
                    type: array
                    items:
                      type: object
                      required:
                        - name
                        - given
                        - family
                        - affiliations
                        - email
                        - orcid
                      properties:
                        name:
                          type: string
                        given:
                          anyOf:
                            - type: string
                            - type: "null"
                        family:
                          type: string
                        affiliations:
                          type: array
                          items:
                            type: string
                        email:
                          anyOf:
                            - type: string
                            - type: "null"
                        orcid:
                          anyOf:
                            - type: string
                            - type: "null"
                  identifiers:
                    type: object
                    required:
                      - doi
                      - arxiv
                    properties:
                      doi:
                        anyOf:
                          - type: string
                          - type: "null"
                      arxiv:
                        anyOf:
                          - type: string
                          - type: "null"
                  publication:
                    type: object
                    required:
                      - venue
                      - year
                      - volume
                      - issue
                      - pages
                    properties:
                      venue:
                        anyOf:
                          - type: string
                          - type: "null"
                      year:
                        anyOf:
                          - type: integer
                          - type: "null"
                      volume:
                        anyOf:
                          - type: string
                          - type: "null"
                      issue:
                        anyOf:
                          - type: string
                          - type: "null"
                      pages:
                        anyOf:
                          - type: string
                          - type: "null"
                  translations:
                    description: The title and the abstract in other languages, where the paper
                      prints them.
                    type: array
                    items:
                      type: object
                      required:
                        - language
                        - title
                        - abstract
                      properties:
                        language:
                          anyOf:
                            - type: string
                            - type: "null"
                        title:
                          anyOf:
                            - type: string
                            - type: "null"
                        abstract:
                          anyOf:
                            - type: string
                            - type: "null"
                  confidence:
                    description: For each value read from a PDF, the probability that it is entirely
                      correct. The others are null.
                    type: object
                    required:
                      - title
                      - authors
                      - abstract
                      - year
                      - venue
                      - volume
                      - pages
                      - doi
                      - references
                    properties:
                      title:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      authors:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      abstract:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      year:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      venue:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      volume:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      pages:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      doi:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      references:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                  pages:
                    anyOf:
                      - type: integer
                      - type: "null"
                  language:
                    description: A BCP 47 tag.
                    anyOf:
                      - type: string
                      - type: "null"
                  isResearchPaper:
                    description: Null for input that has no layout.
                    anyOf:
                      - type: boolean
                      - type: "null"
                  researchPaperProbability:
                    anyOf:
                      - minimum: 0
                        maximum: 1
                        type: number
                      - type: "null"
                  isCs:
                    description: Null when the model abstains. A warning says why.
                    anyOf:
                      - type: boolean
                      - type: "null"
                  csProbability:
                    anyOf:
                      - minimum: 0
                        maximum: 1
                        type: number
                      - type: "null"
                  categories:
                    description: The labels that each model assigned, by the model's name.
                    type: object
                    additionalProperties:
                      type: array
                      items:
                        type: object
                        required:
                          - label
                          - name
                          - probability
                        properties:
                          label:
                            type: string
                          name:
                            type: string
                          probability:
                            minimum: 0
                            maximum: 1
                            type: number
                          notation:
                            description: Its code in a classification, such as "004.6".
                            type: string
                  keyphrases:
                    description: Best first.
                    type: array
                    items:
                      type: object
                      required:
                        - phrase
                        - score
                      properties:
                        phrase:
                          type: string
                        score:
                          type: number
                  subtopics:
                    type: array
                    items:
                      type: string
                  sections:
                    type: array
                    items:
                      type: object
                      required:
                        - number
                        - heading
                        - level
                        - role
                        - page
                      properties:
                        number:
                          description: 'As the paper writes it: "2.1", "IV", "A".'
                          anyOf:
                            - type: string
                            - type: "null"
                        heading:
                          description: Without its number. Empty for text before the first heading.
                          type: string
                        level:
                          minimum: 1
                          type: integer
                        role:
                          type: string
                          enum:
                            - introduction
                            - related-work
                            - method
                            - results
                            - discussion
                            - conclusion
                            - acknowledgements
                            - appendix
                            - other
                        text:
                          description: The text up to the next heading of any level. A blank line
                            separates paragraphs.
                          type: string
                        page:
                          description: Null for input that has no pages.
                          anyOf:
                            - minimum: 1
                              type: integer
                            - type: "null"
                        citations:
                          type: array
                          items:
                            type: object
                            required:
                              - start
                              - end
                              - references
                            properties:
                              start:
                                description: The citation's offset in the section's text, in UTF-16 code units.
                                type: integer
                              end:
                                type: integer
                              references:
                                description: Indexes into the references, from 0.
                                type: array
                                items:
                                  type: integer
                  references:
                    type: array
                    items:
                      type: string
                  parsedReferences:
                    description: One for each of the references.
                    type: array
                    items:
                      type: object
                      required:
                        - text
                        - authors
                        - editors
                        - title
                        - venue
                        - year
                        - volume
                        - issue
                        - pages
                        - publisher
                        - place
                        - doi
                        - arxiv
                        - url
                      properties:
                        text:
                          type: string
                        authors:
                          type: array
                          items:
                            description: An organisation has only a family name.
                            type: object
                            required:
                              - given
                              - family
                            properties:
                              given:
                                anyOf:
                                  - type: string
                                  - type: "null"
                              family:
                                type: string
                        editors:
                          type: array
                          items:
                            description: An organisation has only a family name.
                            type: object
                            required:
                              - given
                              - family
                            properties:
                              given:
                                anyOf:
                                  - type: string
                                  - type: "null"
                              family:
                                type: string
                        title:
                          anyOf:
                            - type: string
                            - type: "null"
                        venue:
                          anyOf:
                            - type: string
                            - type: "null"
                        year:
                          anyOf:
                            - type: integer
                            - type: "null"
                        volume:
                          anyOf:
                            - type: string
                            - type: "null"
                        issue:
                          anyOf:
                            - type: string
                            - type: "null"
                        pages:
                          anyOf:
                            - type: string
                            - type: "null"
                        publisher:
                          anyOf:
                            - type: string
                            - type: "null"
                        place:
                          anyOf:
                            - type: string
                            - type: "null"
                        doi:
                          anyOf:
                            - type: string
                            - type: "null"
                        arxiv:
                          anyOf:
                            - type: string
                            - type: "null"
                        url:
                          anyOf:
                            - type: string
                            - type: "null"
                  captions:
                    type: array
                    items:
                      type: object
                      required:
                        - kind
                        - number
                        - text
                        - page
                      properties:
                        kind:
                          anyOf:
                            - type: string
                              enum:
                                - figure
                            - type: string
                              enum:
                                - table
                        number:
                          anyOf:
                            - type: string
                            - type: "null"
                        text:
                          description: The caption without its label, such as "Figure 1."
                          type: string
                        page:
                          anyOf:
                            - minimum: 1
                              type: integer
                            - type: "null"
                  footnotes:
                    type: array
                    items:
                      type: object
                      required:
                        - text
                        - page
                      properties:
                        text:
                          type: string
                        page:
                          anyOf:
                            - minimum: 1
                              type: integer
                            - type: "null"
                  tables:
                    type: array
                    items:
                      type: object
                      required:
                        - number
                        - caption
                        - rows
                        - headerRows
                        - notes
                        - page
                      properties:
                        number:
                          anyOf:
                            - type: string
                            - type: "null"
                        caption:
                          description: The caption without its label, such as "Table 1."
                          anyOf:
                            - type: string
                            - type: "null"
                        rows:
                          description: All rows have the same length. A merged cell has its text in its
                            first position, and "" in the others.
                          type: array
                          items:
                            type: array
                            items:
                              type: string
                        headerRows:
                          minimum: 0
                          description: How many of the first rows are its header.
                          type: integer
                        notes:
                          type: array
                          items:
                            type: string
                        page:
                          description: The page on which it starts.
                          anyOf:
                            - minimum: 1
                              type: integer
                            - type: "null"
                  blocks:
                    description: "With ?blocks=true: the body, in reading order."
                    type: array
                    items:
                      type: object
                      required:
                        - type
                        - text
                        - section
                        - boxes
                      properties:
                        type:
                          type: string
                          enum:
                            - heading
                            - paragraph
                            - list-item
                            - quote
                            - formula
                            - code
                            - table
                            - figure
                            - caption
                            - footnote
                            - reference
                            - note
                        text:
                          description: A heading, a caption and an item of a list keep their numbers. A
                            formula and code keep their lines. A table has a
                            line for each row, with tabs between its cells.
                          type: string
                        section:
                          description: An index into the sections. Null before the first section, and for
                            a reference.
                          anyOf:
                            - minimum: 0
                              type: integer
                            - type: "null"
                        boxes:
                          description: One box for each column that the block is in. Empty unless the
                            input is a PDF.
                          type: array
                          items:
                            description: In points from the top left of the upright page.
                            type: object
                            required:
                              - page
                              - x
                              - y
                              - width
                              - height
                            properties:
                              page:
                                minimum: 1
                                type: integer
                              x:
                                type: number
                              y:
                                type: number
                              width:
                                type: number
                              height:
                                type: number
                        number:
                          description: The number of a formula or a reference, or the mark of a footnote,
                            if it has one.
                          type: string
                        table:
                          description: "For a table and its notes: an index into the tables."
                          type: integer
                        caption:
                          description: "For a caption, and its figure or table: an index into the
                            captions."
                          type: integer
                        reference:
                          description: "For a reference: an index into the references."
                          type: integer
                  pageSizes:
                    description: "With ?blocks=true: the sizes of a PDF's pages, in points."
                    type: array
                    items:
                      type: object
                      required:
                        - width
                        - height
                      properties:
                        width:
                          type: number
                        height:
                          type: number
                  explanation:
                    description: "With ?explain=true: for each model, the words for and against its
                      label (`cs`, `paper` or the likeliest one)."
                    type: object
                    additionalProperties:
                      type: object
                      required:
                        - for
                        - against
                      properties:
                        for:
                          type: array
                          items:
                            type: object
                            required:
                              - text
                              - weight
                            properties:
                              text:
                                type: string
                              weight:
                                description: What the term adds to the log-odds or, in a subject index, to the
                                  paper's similarity to the label.
                                type: number
                        against:
                          type: array
                          items:
                            type: object
                            required:
                              - text
                              - weight
                            properties:
                              text:
                                type: string
                              weight:
                                description: What the term adds to the log-odds or, in a subject index, to the
                                  paper's similarity to the label.
                                type: number
                        neighbours:
                          description: "For a subject index: the most similar papers that have the label."
                          type: array
                          items:
                            type: object
                            required:
                              - id
                              - title
                              - similarity
                            properties:
                              id:
                                anyOf:
                                  - type: string
                                  - type: "null"
                              title:
                                anyOf:
                                  - type: string
                                  - type: "null"
                              similarity:
                                type: number
                  models:
                    description: The version that answered, by the model's name.
                    type: object
                    additionalProperties:
                      type: string
                  id:
                    type:
                      - string
                      - integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The caller's own name for the paper, echoed in the answer.
                  warnings:
                    type: array
                    items:
                      type: object
                      required:
                        - code
                        - message
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                        option:
                          description: The option or setting that would fix the problem.
                          examples:
                            - labelField
                            - maxPdfBytes
                          type: string
            application/x-ndjson:
              schema:
                anyOf:
                  - type: object
                    required:
                      - line
                      - title
                      - authors
                      - abstract
                      - keywords
                      - authorDetails
                      - identifiers
                      - publication
                      - translations
                      - confidence
                      - pages
                      - language
                      - isResearchPaper
                      - researchPaperProbability
                      - isCs
                      - csProbability
                      - categories
                      - keyphrases
                      - subtopics
                      - sections
                      - models
                      - warnings
                    properties:
                      line:
                        type: integer
                      title:
                        anyOf:
                          - type: string
                          - type: "null"
                      authors:
                        type: array
                        items:
                          type: string
                      abstract:
                        anyOf:
                          - type: string
                          - type: "null"
                      keywords:
                        description: The keywords that the authors gave.
                        type: array
                        items:
                          type: string
                      authorDetails:
                        description: In the order of the authors.
                        type: array
                        items:
                          type: object
                          required:
                            - name
                            - given
                            - family
                            - affiliations
                            - email
                            - orcid
                          properties:
                            name:
                              type: string
                            given:
                              anyOf:
                                - type: string
                                - type: "null"
                            family:
                              type: string
                            affiliations:
                              type: array
                              items:
                                type: string
                            email:
                              anyOf:
                                - type: string
                                - type: "null"
                            orcid:
                              anyOf:
                                - type: string
                                - type: "null"
                      identifiers:
                        type: object
                        required:
                          - doi
                          - arxiv
                        properties:
                          doi:
                            anyOf:
                              - type: string
                              - type: "null"
                          arxiv:
                            anyOf:
                              - type: string
                              - type: "null"
                      publication:
                        type: object
                        required:
                          - venue
                          - year
                          - volume
                          - issue
                          - pages
                        properties:
                          venue:
                            anyOf:
                              - type: string
                              - type: "null"
                          year:
                            anyOf:
                              - type: integer
                              - type: "null"
                          volume:
                            anyOf:
                              - type: string
                              - type: "null"
                          issue:
                            anyOf:
                              - type: string
                              - type: "null"
                          pages:
                            anyOf:
                              - type: string
                              - type: "null"
                      translations:
                        description: The title and the abstract in other languages, where the paper
                          prints them.
                        type: array
                        items:
                          type: object
                          required:
                            - language
                            - title
                            - abstract
                          properties:
                            language:
                              anyOf:
                                - type: string
                                - type: "null"
                            title:
                              anyOf:
                                - type: string
                                - type: "null"
                            abstract:
                              anyOf:
                                - type: string
                                - type: "null"
                      confidence:
                        description: For each value read from a PDF, the probability that it is entirely
                          correct. The others are null.
                        type: object
                        required:
                          - title
                          - authors
                          - abstract
                          - year
                          - venue
                          - volume
                          - pages
                          - doi
                          - references
                        properties:
                          title:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          authors:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          abstract:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          year:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          venue:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          volume:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          pages:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          doi:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          references:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                      pages:
                        anyOf:
                          - type: integer
                          - type: "null"
                      language:
                        description: A BCP 47 tag.
                        anyOf:
                          - type: string
                          - type: "null"
                      isResearchPaper:
                        description: Null for input that has no layout.
                        anyOf:
                          - type: boolean
                          - type: "null"
                      researchPaperProbability:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      isCs:
                        description: Null when the model abstains. A warning says why.
                        anyOf:
                          - type: boolean
                          - type: "null"
                      csProbability:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      categories:
                        description: The labels that each model assigned, by the model's name.
                        type: object
                        additionalProperties:
                          type: array
                          items:
                            type: object
                            required:
                              - label
                              - name
                              - probability
                            properties:
                              label:
                                type: string
                              name:
                                type: string
                              probability:
                                minimum: 0
                                maximum: 1
                                type: number
                              notation:
                                description: Its code in a classification, such as "004.6".
                                type: string
                      keyphrases:
                        description: Best first.
                        type: array
                        items:
                          type: object
                          required:
                            - phrase
                            - score
                          properties:
                            phrase:
                              type: string
                            score:
                              type: number
                      subtopics:
                        type: array
                        items:
                          type: string
                      sections:
                        type: array
                        items:
                          type: object
                          required:
                            - number
                            - heading
                            - level
                            - role
                            - page
                          properties:
                            number:
                              description: 'As the paper writes it: "2.1", "IV", "A".'
                              anyOf:
                                - type: string
                                - type: "null"
                            heading:
                              description: Without its number. Empty for text before the first heading.
                              type: string
                            level:
                              minimum: 1
                              type: integer
                            role:
                              type: string
                              enum:
                                - introduction
                                - related-work
                                - method
                                - results
                                - discussion
                                - conclusion
                                - acknowledgements
                                - appendix
                                - other
                            text:
                              description: The text up to the next heading of any level. A blank line
                                separates paragraphs.
                              type: string
                            page:
                              description: Null for input that has no pages.
                              anyOf:
                                - minimum: 1
                                  type: integer
                                - type: "null"
                            citations:
                              type: array
                              items:
                                type: object
                                required:
                                  - start
                                  - end
                                  - references
                                properties:
                                  start:
                                    description: The citation's offset in the section's text, in UTF-16 code units.
                                    type: integer
                                  end:
                                    type: integer
                                  references:
                                    description: Indexes into the references, from 0.
                                    type: array
                                    items:
                                      type: integer
                      references:
                        type: array
                        items:
                          type: string
                      parsedReferences:
                        description: One for each of the references.
                        type: array
                        items:
                          type: object
                          required:
                            - text
                            - authors
                            - editors
                            - title
                            - venue
                            - year
                            - volume
                            - issue
                            - pages
                            - publisher
                            - place
                            - doi
                            - arxiv
                            - url
                          properties:
                            text:
                              type: string
                            authors:
                              type: array
                              items:
                                description: An organisation has only a family name.
                                type: object
                                required:
                                  - given
                                  - family
                                properties:
                                  given:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  family:
                                    type: string
                            editors:
                              type: array
                              items:
                                description: An organisation has only a family name.
                                type: object
                                required:
                                  - given
                                  - family
                                properties:
                                  given:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  family:
                                    type: string
                            title:
                              anyOf:
                                - type: string
                                - type: "null"
                            venue:
                              anyOf:
                                - type: string
                                - type: "null"
                            year:
                              anyOf:
                                - type: integer
                                - type: "null"
                            volume:
                              anyOf:
                                - type: string
                                - type: "null"
                            issue:
                              anyOf:
                                - type: string
                                - type: "null"
                            pages:
                              anyOf:
                                - type: string
                                - type: "null"
                            publisher:
                              anyOf:
                                - type: string
                                - type: "null"
                            place:
                              anyOf:
                                - type: string
                                - type: "null"
                            doi:
                              anyOf:
                                - type: string
                                - type: "null"
                            arxiv:
                              anyOf:
                                - type: string
                                - type: "null"
                            url:
                              anyOf:
                                - type: string
                                - type: "null"
                      captions:
                        type: array
                        items:
                          type: object
                          required:
                            - kind
                            - number
                            - text
                            - page
                          properties:
                            kind:
                              anyOf:
                                - type: string
                                  enum:
                                    - figure
                                - type: string
                                  enum:
                                    - table
                            number:
                              anyOf:
                                - type: string
                                - type: "null"
                            text:
                              description: The caption without its label, such as "Figure 1."
                              type: string
                            page:
                              anyOf:
                                - minimum: 1
                                  type: integer
                                - type: "null"
                      footnotes:
                        type: array
                        items:
                          type: object
                          required:
                            - text
                            - page
                          properties:
                            text:
                              type: string
                            page:
                              anyOf:
                                - minimum: 1
                                  type: integer
                                - type: "null"
                      tables:
                        type: array
                        items:
                          type: object
                          required:
                            - number
                            - caption
                            - rows
                            - headerRows
                            - notes
                            - page
                          properties:
                            number:
                              anyOf:
                                - type: string
                                - type: "null"
                            caption:
                              description: The caption without its label, such as "Table 1."
                              anyOf:
                                - type: string
                                - type: "null"
                            rows:
                              description: All rows have the same length. A merged cell has its text in its
                                first position, and "" in the others.
                              type: array
                              items:
                                type: array
                                items:
                                  type: string
                            headerRows:
                              minimum: 0
                              description: How many of the first rows are its header.
                              type: integer
                            notes:
                              type: array
                              items:
                                type: string
                            page:
                              description: The page on which it starts.
                              anyOf:
                                - minimum: 1
                                  type: integer
                                - type: "null"
                      blocks:
                        description: "With ?blocks=true: the body, in reading order."
                        type: array
                        items:
                          type: object
                          required:
                            - type
                            - text
                            - section
                            - boxes
                          properties:
                            type:
                              type: string
                              enum:
                                - heading
                                - paragraph
                                - list-item
                                - quote
                                - formula
                                - code
                                - table
                                - figure
                                - caption
                                - footnote
                                - reference
                                - note
                            text:
                              description: A heading, a caption and an item of a list keep their numbers. A
                                formula and code keep their lines. A table has a
                                line for each row, with tabs between its cells.
                              type: string
                            section:
                              description: An index into the sections. Null before the first section, and for
                                a reference.
                              anyOf:
                                - minimum: 0
                                  type: integer
                                - type: "null"
                            boxes:
                              description: One box for each column that the block is in. Empty unless the
                                input is a PDF.
                              type: array
                              items:
                                description: In points from the top left of the upright page.
                                type: object
                                required:
                                  - page
                                  - x
                                  - y
                                  - width
                                  - height
                                properties:
                                  page:
                                    minimum: 1
                                    type: integer
                                  x:
                                    type: number
                                  y:
                                    type: number
                                  width:
                                    type: number
                                  height:
                                    type: number
                            number:
                              description: The number of a formula or a reference, or the mark of a footnote,
                                if it has one.
                              type: string
                            table:
                              description: "For a table and its notes: an index into the tables."
                              type: integer
                            caption:
                              description: "For a caption, and its figure or table: an index into the
                                captions."
                              type: integer
                            reference:
                              description: "For a reference: an index into the references."
                              type: integer
                      pageSizes:
                        description: "With ?blocks=true: the sizes of a PDF's pages, in points."
                        type: array
                        items:
                          type: object
                          required:
                            - width
                            - height
                          properties:
                            width:
                              type: number
                            height:
                              type: number
                      explanation:
                        description: "With ?explain=true: for each model, the words for and against its
                          label (`cs`, `paper` or the likeliest one)."
                        type: object
                        additionalProperties:
                          type: object
                          required:
                            - for
                            - against
                          properties:
                            for:
                              type: array
                              items:
                                type: object
                                required:
                                  - text
                                  - weight
                                properties:
                                  text:
                                    type: string
                                  weight:
                                    description: What the term adds to the log-odds or, in a subject index, to the
                                      paper's similarity to the label.
                                    type: number
                            against:
                              type: array
                              items:
                                type: object
                                required:
                                  - text
                                  - weight
                                properties:
                                  text:
                                    type: string
                                  weight:
                                    description: What the term adds to the log-odds or, in a subject index, to the
                                      paper's similarity to the label.
                                    type: number
                            neighbours:
                              description: "For a subject index: the most similar papers that have the label."
                              type: array
                              items:
                                type: object
                                required:
                                  - id
                                  - title
                                  - similarity
                                properties:
                                  id:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  title:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  similarity:
                                    type: number
                      models:
                        description: The version that answered, by the model's name.
                        type: object
                        additionalProperties:
                          type: string
                      id:
                        type:
                          - string
                          - integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The caller's own name for the paper, echoed in the answer.
                      warnings:
                        type: array
                        items:
                          type: object
                          required:
                            - code
                            - message
                          properties:
                            code:
                              type: string
                            message:
                              type: string
                            option:
                              description: The option or setting that would fix the problem.
                              examples:
                                - labelField
                                - maxPdfBytes
                              type: string
                  - type: object
                    required:
                      - error
                    properties:
                      line:
                        description: Absent on the last line of a batch that was aborted.
                        type: integer
                      id:
                        type:
                          - string
                          - integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The caller's own name for the paper, echoed in the answer.
                      error:
                        type: object
                        required:
                          - code
                          - detail
                        properties:
                          code:
                            type: string
                          detail:
                            type: string
                          option:
                            description: The option or setting that would fix the problem.
                            examples:
                              - labelField
                              - maxPdfBytes
                            type: string
            application/x-bibtex:
              schema:
                type: string
            application/x-research-info-systems:
              schema:
                type: string
            application/vnd.citationstyles.csl+json:
              schema:
                type: string
            application/xml:
              schema:
                type: string
            text/markdown:
              schema:
                type: string
            application/json; format=chunks:
              schema:
                type: object
                required:
                  - chunks
                  - warnings
                properties:
                  chunks:
                    type: array
                    items:
                      type: object
                      required:
                        - text
                        - headings
                        - pages
                        - boxes
                        - references
                      properties:
                        text:
                          description: Markdown from one section.
                          type: string
                        headings:
                          description: The headings that it stands under, outermost first.
                          type: array
                          items:
                            type: string
                        pages:
                          type: array
                          items:
                            minimum: 1
                            type: integer
                        boxes:
                          type: array
                          items:
                            description: In points from the top left of the upright page.
                            type: object
                            required:
                              - page
                              - x
                              - y
                              - width
                              - height
                            properties:
                              page:
                                minimum: 1
                                type: integer
                              x:
                                type: number
                              y:
                                type: number
                              width:
                                type: number
                              height:
                                type: number
                        references:
                          description: The indexes of the works that it cites.
                          type: array
                          items:
                            type: integer
                  id:
                    type:
                      - string
                      - integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The caller's own name for the paper, echoed in the answer.
                  warnings:
                    type: array
                    items:
                      type: object
                      required:
                        - code
                        - message
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                        option:
                          description: The option or setting that would fix the problem.
                          examples:
                            - labelField
                            - maxPdfBytes
                          type: string
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: pdf_encrypted, pdf_damaged, pdf_no_text, pdf_timeout, pdf_too_complex
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /is-cs:
    post:
      operationId: is-cs
      summary: Whether a paper is computer science, from its opening alone
      tags:
        - papers
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
                - file
              properties:
                file:
                  format: binary
                  type: string
                  description: A PDF or text. The field may have any name.
          application/pdf:
            schema:
              format: binary
              type: string
          application/octet-stream:
            schema:
              format: binary
              type: string
          text/plain:
            schema:
              type: string
          text/html:
            schema:
              description: A landing page with citation_* or Dublin Core meta tags.
              type: string
          application/json:
            schema:
              description: Other fields are ignored, and null counts as absent.
              type: object
              properties:
                id:
                  type:
                    - string
                    - integer
                    - "null"
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The caller's own name for the paper, echoed in the answer.
                title:
                  type:
                    - string
                    - "null"
                abstract:
                  type:
                    - string
                    - "null"
                introduction:
                  type:
                    - string
                    - "null"
                conclusion:
                  type:
                    - string
                    - "null"
                text:
                  type:
                    - string
                    - "null"
                  description: The full text. The other fields win over what is found in it.
            example:
              title: Star formation in dwarf galaxies at high redshift
              abstract: We measure how fast stars form in two hundred dwarf galaxies, from
                their ultraviolet light.
          application/x-ndjson:
            schema:
              description: Other fields are ignored, and null counts as absent.
              type: object
              properties:
                id:
                  type:
                    - string
                    - integer
                    - "null"
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The caller's own name for the paper, echoed in the answer.
                title:
                  type:
                    - string
                    - "null"
                abstract:
                  type:
                    - string
                    - "null"
                introduction:
                  type:
                    - string
                    - "null"
                conclusion:
                  type:
                    - string
                    - "null"
                text:
                  type:
                    - string
                    - "null"
                  description: The full text. The other fields win over what is found in it.
            example:
              title: Star formation in dwarf galaxies at high redshift
              abstract: We measure how fast stars form in two hundred dwarf galaxies, from
                their ultraviolet light.
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}(@[0-9]{1,9})?$
            title: a model's name, or name@version
            default: is-cs
            type: string
          in: query
          name: model
          required: false
          description: A name, or name@version.
        - schema:
            minimum: 0
            maximum: 1
            type: number
          in: query
          name: threshold
          required: false
          description: The lowest probability at which a label is assigned.
        - schema:
            exclusiveMinimum: 0
            exclusiveMaximum: 1
            type: number
          in: query
          name: prior
          required: false
          description: The expected share of computer science among the papers that you
            send.
        - schema:
            default: false
            type: boolean
          in: query
          name: explain
          required: false
          description: Adds the words that most influenced each verdict. For a user's
            model, this needs the admin token.
        - schema:
            type: string
          example: windows-1252
          in: query
          name: encoding
          required: false
          description: The encoding of text that is not UTF-8, if its content type states
            no charset.
        - schema:
            type: string
          in: query
          name: id
          required: false
          description: Echoed in the answer. A JSON body has its own `id` field.
        - schema:
            default: false
            type: boolean
          in: query
          name: ocr
          required: false
          description: read scans with Tesseract
        - schema:
            pattern: ^(script/)?[A-Za-z][A-Za-z0-9_-]{0,39}([+
              ](script/)?[A-Za-z][A-Za-z0-9_-]{0,39}){0,7}$
            title: up to eight of Tesseract's language codes with + between, as in deu or
              chi_sim+eng
            type: string
          in: query
          name: ocrLanguage
          required: false
          description: "read scans in this language: Tesseract's code, as in deu or
            chi_sim+eng"
      responses:
        "200":
          description: The answer, in the format that is asked for. A batch gets one for
            each line.
          content:
            application/json:
              schema:
                type: object
                required:
                  - isCs
                  - csProbability
                  - model
                  - modelDigest
                  - warnings
                properties:
                  isCs:
                    description: Null when the model abstains. A warning says why.
                    anyOf:
                      - type: boolean
                      - type: "null"
                  csProbability:
                    anyOf:
                      - minimum: 0
                        maximum: 1
                        type: number
                      - type: "null"
                  isResearchPaper:
                    description: Null for input that has no layout.
                    anyOf:
                      - type: boolean
                      - type: "null"
                  researchPaperProbability:
                    anyOf:
                      - minimum: 0
                        maximum: 1
                        type: number
                      - type: "null"
                  explanation:
                    description: "With ?explain=true: for each model, the words for and against its
                      label (`cs`, `paper` or the likeliest one)."
                    type: object
                    additionalProperties:
                      type: object
                      required:
                        - for
                        - against
                      properties:
                        for:
                          type: array
                          items:
                            type: object
                            required:
                              - text
                              - weight
                            properties:
                              text:
                                type: string
                              weight:
                                description: What the term adds to the log-odds or, in a subject index, to the
                                  paper's similarity to the label.
                                type: number
                        against:
                          type: array
                          items:
                            type: object
                            required:
                              - text
                              - weight
                            properties:
                              text:
                                type: string
                              weight:
                                description: What the term adds to the log-odds or, in a subject index, to the
                                  paper's similarity to the label.
                                type: number
                        neighbours:
                          description: "For a subject index: the most similar papers that have the label."
                          type: array
                          items:
                            type: object
                            required:
                              - id
                              - title
                              - similarity
                            properties:
                              id:
                                anyOf:
                                  - type: string
                                  - type: "null"
                              title:
                                anyOf:
                                  - type: string
                                  - type: "null"
                              similarity:
                                type: number
                  model:
                    description: The version that answered.
                    examples:
                      - is-cs@1
                    type: string
                  modelDigest:
                    description: A hash of that version's content, the same on every machine.
                    type: string
                  id:
                    type:
                      - string
                      - integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The caller's own name for the paper, echoed in the answer.
                  warnings:
                    type: array
                    items:
                      type: object
                      required:
                        - code
                        - message
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                        option:
                          description: The option or setting that would fix the problem.
                          examples:
                            - labelField
                            - maxPdfBytes
                          type: string
            application/x-ndjson:
              schema:
                anyOf:
                  - type: object
                    required:
                      - line
                      - isCs
                      - csProbability
                      - model
                      - modelDigest
                      - warnings
                    properties:
                      line:
                        type: integer
                      isCs:
                        description: Null when the model abstains. A warning says why.
                        anyOf:
                          - type: boolean
                          - type: "null"
                      csProbability:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      isResearchPaper:
                        description: Null for input that has no layout.
                        anyOf:
                          - type: boolean
                          - type: "null"
                      researchPaperProbability:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      explanation:
                        description: "With ?explain=true: for each model, the words for and against its
                          label (`cs`, `paper` or the likeliest one)."
                        type: object
                        additionalProperties:
                          type: object
                          required:
                            - for
                            - against
                          properties:
                            for:
                              type: array
                              items:
                                type: object
                                required:
                                  - text
                                  - weight
                                properties:
                                  text:
                                    type: string
                                  weight:
                                    description: What the term adds to the log-odds or, in a subject index, to the
                                      paper's similarity to the label.
                                    type: number
                            against:
                              type: array
                              items:
                                type: object
                                required:
                                  - text
                                  - weight
                                properties:
                                  text:
                                    type: string
                                  weight:
                                    description: What the term adds to the log-odds or, in a subject index, to the
                                      paper's similarity to the label.
                                    type: number
                            neighbours:
                              description: "For a subject index: the most similar papers that have the label."
                              type: array
                              items:
                                type: object
                                required:
                                  - id
                                  - title
                                  - similarity
                                properties:
                                  id:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  title:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  similarity:
                                    type: number
                      model:
                        description: The version that answered.
                        examples:
                          - is-cs@1
                        type: string
                      modelDigest:
                        description: A hash of that version's content, the same on every machine.
                        type: string
                      id:
                        type:
                          - string
                          - integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The caller's own name for the paper, echoed in the answer.
                      warnings:
                        type: array
                        items:
                          type: object
                          required:
                            - code
                            - message
                          properties:
                            code:
                              type: string
                            message:
                              type: string
                            option:
                              description: The option or setting that would fix the problem.
                              examples:
                                - labelField
                                - maxPdfBytes
                              type: string
                  - type: object
                    required:
                      - error
                    properties:
                      line:
                        description: Absent on the last line of a batch that was aborted.
                        type: integer
                      id:
                        type:
                          - string
                          - integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The caller's own name for the paper, echoed in the answer.
                      error:
                        type: object
                        required:
                          - code
                          - detail
                        properties:
                          code:
                            type: string
                          detail:
                            type: string
                          option:
                            description: The option or setting that would fix the problem.
                            examples:
                              - labelField
                              - maxPdfBytes
                            type: string
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: pdf_encrypted, pdf_damaged, pdf_no_text, pdf_timeout, pdf_too_complex
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /categorize:
    post:
      operationId: categorize
      summary: A paper's labels by one model
      tags:
        - papers
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
                - file
              properties:
                file:
                  format: binary
                  type: string
                  description: A PDF or text. The field may have any name.
          application/pdf:
            schema:
              format: binary
              type: string
          application/octet-stream:
            schema:
              format: binary
              type: string
          text/plain:
            schema:
              type: string
          text/html:
            schema:
              description: A landing page with citation_* or Dublin Core meta tags.
              type: string
          application/json:
            schema:
              description: Other fields are ignored, and null counts as absent.
              type: object
              properties:
                id:
                  type:
                    - string
                    - integer
                    - "null"
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The caller's own name for the paper, echoed in the answer.
                title:
                  type:
                    - string
                    - "null"
                abstract:
                  type:
                    - string
                    - "null"
                introduction:
                  type:
                    - string
                    - "null"
                conclusion:
                  type:
                    - string
                    - "null"
                text:
                  type:
                    - string
                    - "null"
                  description: The full text. The other fields win over what is found in it.
            example:
              title: Star formation in dwarf galaxies at high redshift
              abstract: We measure how fast stars form in two hundred dwarf galaxies, from
                their ultraviolet light.
          application/x-ndjson:
            schema:
              description: Other fields are ignored, and null counts as absent.
              type: object
              properties:
                id:
                  type:
                    - string
                    - integer
                    - "null"
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The caller's own name for the paper, echoed in the answer.
                title:
                  type:
                    - string
                    - "null"
                abstract:
                  type:
                    - string
                    - "null"
                introduction:
                  type:
                    - string
                    - "null"
                conclusion:
                  type:
                    - string
                    - "null"
                text:
                  type:
                    - string
                    - "null"
                  description: The full text. The other fields win over what is found in it.
            example:
              title: Star formation in dwarf galaxies at high redshift
              abstract: We measure how fast stars form in two hundred dwarf galaxies, from
                their ultraviolet light.
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}(@[0-9]{1,9})?$
            title: a model's name, or name@version
            default: arxiv
            type: string
          in: query
          name: model
          required: false
          description: A name, or name@version.
        - schema:
            minimum: 1
            maximum: 10000
            default: 10
            type: integer
          in: query
          name: limit
          required: false
        - schema:
            minimum: 0
            maximum: 1
            type: number
          in: query
          name: threshold
          required: false
          description: The lowest probability at which a label is assigned.
        - schema:
            maxLength: 35
            type: string
          example: de
          in: query
          name: language
          required: false
          description: The language of the labels' names, where the vocabulary has several.
        - schema:
            default: false
            type: boolean
          in: query
          name: explain
          required: false
          description: Adds the words that most influenced each verdict. For a user's
            model, this needs the admin token.
        - schema:
            type: string
          example: windows-1252
          in: query
          name: encoding
          required: false
          description: The encoding of text that is not UTF-8, if its content type states
            no charset.
        - schema:
            type: string
          in: query
          name: id
          required: false
          description: Echoed in the answer. A JSON body has its own `id` field.
        - schema:
            default: false
            type: boolean
          in: query
          name: ocr
          required: false
          description: read scans with Tesseract
        - schema:
            pattern: ^(script/)?[A-Za-z][A-Za-z0-9_-]{0,39}([+
              ](script/)?[A-Za-z][A-Za-z0-9_-]{0,39}){0,7}$
            title: up to eight of Tesseract's language codes with + between, as in deu or
              chi_sim+eng
            type: string
          in: query
          name: ocrLanguage
          required: false
          description: "read scans in this language: Tesseract's code, as in deu or
            chi_sim+eng"
      responses:
        "200":
          description: The answer, in the format that is asked for. A batch gets one for
            each line.
          content:
            application/json:
              schema:
                type: object
                required:
                  - labels
                  - ranking
                  - decidedBy
                  - model
                  - modelDigest
                  - warnings
                properties:
                  labels:
                    description: The assigned labels, best first. If there are none, a warning says
                      why.
                    type: array
                    items:
                      type: object
                      required:
                        - label
                        - name
                        - probability
                      properties:
                        label:
                          type: string
                        name:
                          type: string
                        probability:
                          minimum: 0
                          maximum: 1
                          type: number
                        notation:
                          description: Its code in a classification, such as "004.6".
                          type: string
                  ranking:
                    description: The likeliest labels, best first.
                    type: array
                    items:
                      type: object
                      required:
                        - label
                        - name
                        - probability
                      properties:
                        label:
                          type: string
                        name:
                          type: string
                        probability:
                          minimum: 0
                          maximum: 1
                          type: number
                        notation:
                          description: Its code in a classification, such as "004.6".
                          type: string
                  decidedBy:
                    description: "What decided the labels: the decision rule, the back-off stage or
                      `scope`. Null when the model abstains."
                    anyOf:
                      - type: string
                      - type: "null"
                  explanation:
                    description: "With ?explain=true: for each model, the words for and against its
                      label (`cs`, `paper` or the likeliest one)."
                    type: object
                    additionalProperties:
                      type: object
                      required:
                        - for
                        - against
                      properties:
                        for:
                          type: array
                          items:
                            type: object
                            required:
                              - text
                              - weight
                            properties:
                              text:
                                type: string
                              weight:
                                description: What the term adds to the log-odds or, in a subject index, to the
                                  paper's similarity to the label.
                                type: number
                        against:
                          type: array
                          items:
                            type: object
                            required:
                              - text
                              - weight
                            properties:
                              text:
                                type: string
                              weight:
                                description: What the term adds to the log-odds or, in a subject index, to the
                                  paper's similarity to the label.
                                type: number
                        neighbours:
                          description: "For a subject index: the most similar papers that have the label."
                          type: array
                          items:
                            type: object
                            required:
                              - id
                              - title
                              - similarity
                            properties:
                              id:
                                anyOf:
                                  - type: string
                                  - type: "null"
                              title:
                                anyOf:
                                  - type: string
                                  - type: "null"
                              similarity:
                                type: number
                  model:
                    description: The version that answered.
                    examples:
                      - is-cs@1
                    type: string
                  modelDigest:
                    description: A hash of that version's content, the same on every machine.
                    type: string
                  id:
                    type:
                      - string
                      - integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The caller's own name for the paper, echoed in the answer.
                  warnings:
                    type: array
                    items:
                      type: object
                      required:
                        - code
                        - message
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                        option:
                          description: The option or setting that would fix the problem.
                          examples:
                            - labelField
                            - maxPdfBytes
                          type: string
            application/x-ndjson:
              schema:
                anyOf:
                  - type: object
                    required:
                      - line
                      - labels
                      - ranking
                      - decidedBy
                      - model
                      - modelDigest
                      - warnings
                    properties:
                      line:
                        type: integer
                      labels:
                        description: The assigned labels, best first. If there are none, a warning says
                          why.
                        type: array
                        items:
                          type: object
                          required:
                            - label
                            - name
                            - probability
                          properties:
                            label:
                              type: string
                            name:
                              type: string
                            probability:
                              minimum: 0
                              maximum: 1
                              type: number
                            notation:
                              description: Its code in a classification, such as "004.6".
                              type: string
                      ranking:
                        description: The likeliest labels, best first.
                        type: array
                        items:
                          type: object
                          required:
                            - label
                            - name
                            - probability
                          properties:
                            label:
                              type: string
                            name:
                              type: string
                            probability:
                              minimum: 0
                              maximum: 1
                              type: number
                            notation:
                              description: Its code in a classification, such as "004.6".
                              type: string
                      decidedBy:
                        description: "What decided the labels: the decision rule, the back-off stage or
                          `scope`. Null when the model abstains."
                        anyOf:
                          - type: string
                          - type: "null"
                      explanation:
                        description: "With ?explain=true: for each model, the words for and against its
                          label (`cs`, `paper` or the likeliest one)."
                        type: object
                        additionalProperties:
                          type: object
                          required:
                            - for
                            - against
                          properties:
                            for:
                              type: array
                              items:
                                type: object
                                required:
                                  - text
                                  - weight
                                properties:
                                  text:
                                    type: string
                                  weight:
                                    description: What the term adds to the log-odds or, in a subject index, to the
                                      paper's similarity to the label.
                                    type: number
                            against:
                              type: array
                              items:
                                type: object
                                required:
                                  - text
                                  - weight
                                properties:
                                  text:
                                    type: string
                                  weight:
                                    description: What the term adds to the log-odds or, in a subject index, to the
                                      paper's similarity to the label.
                                    type: number
                            neighbours:
                              description: "For a subject index: the most similar papers that have the label."
                              type: array
                              items:
                                type: object
                                required:
                                  - id
                                  - title
                                  - similarity
                                properties:
                                  id:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  title:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  similarity:
                                    type: number
                      model:
                        description: The version that answered.
                        examples:
                          - is-cs@1
                        type: string
                      modelDigest:
                        description: A hash of that version's content, the same on every machine.
                        type: string
                      id:
                        type:
                          - string
                          - integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The caller's own name for the paper, echoed in the answer.
                      warnings:
                        type: array
                        items:
                          type: object
                          required:
                            - code
                            - message
                          properties:
                            code:
                              type: string
                            message:
                              type: string
                            option:
                              description: The option or setting that would fix the problem.
                              examples:
                                - labelField
                                - maxPdfBytes
                              type: string
                  - type: object
                    required:
                      - error
                    properties:
                      line:
                        description: Absent on the last line of a batch that was aborted.
                        type: integer
                      id:
                        type:
                          - string
                          - integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The caller's own name for the paper, echoed in the answer.
                      error:
                        type: object
                        required:
                          - code
                          - detail
                        properties:
                          code:
                            type: string
                          detail:
                            type: string
                          option:
                            description: The option or setting that would fix the problem.
                            examples:
                              - labelField
                              - maxPdfBytes
                            type: string
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: pdf_encrypted, pdf_damaged, pdf_no_text, pdf_timeout, pdf_too_complex
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /segment:
    post:
      operationId: segment
      summary: A paper's whole record
      tags:
        - papers
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
                - file
              properties:
                file:
                  format: binary
                  type: string
                  description: A PDF or text. The field may have any name.
          application/pdf:
            schema:
              format: binary
              type: string
          application/octet-stream:
            schema:
              format: binary
              type: string
          text/plain:
            schema:
              type: string
          text/html:
            schema:
              description: A landing page with citation_* or Dublin Core meta tags.
              type: string
          application/json:
            schema:
              description: Other fields are ignored, and null counts as absent.
              type: object
              properties:
                id:
                  type:
                    - string
                    - integer
                    - "null"
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The caller's own name for the paper, echoed in the answer.
                title:
                  type:
                    - string
                    - "null"
                abstract:
                  type:
                    - string
                    - "null"
                introduction:
                  type:
                    - string
                    - "null"
                conclusion:
                  type:
                    - string
                    - "null"
                text:
                  type:
                    - string
                    - "null"
                  description: The full text. The other fields win over what is found in it.
            example:
              title: Star formation in dwarf galaxies at high redshift
              abstract: We measure how fast stars form in two hundred dwarf galaxies, from
                their ultraviolet light.
          application/x-ndjson:
            schema:
              description: Other fields are ignored, and null counts as absent.
              type: object
              properties:
                id:
                  type:
                    - string
                    - integer
                    - "null"
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The caller's own name for the paper, echoed in the answer.
                title:
                  type:
                    - string
                    - "null"
                abstract:
                  type:
                    - string
                    - "null"
                introduction:
                  type:
                    - string
                    - "null"
                conclusion:
                  type:
                    - string
                    - "null"
                text:
                  type:
                    - string
                    - "null"
                  description: The full text. The other fields win over what is found in it.
            example:
              title: Star formation in dwarf galaxies at high redshift
              abstract: We measure how fast stars form in two hundred dwarf galaxies, from
                their ultraviolet light.
      parameters:
        - schema:
            type: string
          example: windows-1252
          in: query
          name: encoding
          required: false
          description: The encoding of text that is not UTF-8, if its content type states
            no charset.
        - schema:
            type: string
          in: query
          name: id
          required: false
          description: Echoed in the answer. A JSON body has its own `id` field.
        - schema:
            default: false
            type: boolean
          in: query
          name: ocr
          required: false
          description: read scans with Tesseract
        - schema:
            pattern: ^(script/)?[A-Za-z][A-Za-z0-9_-]{0,39}([+
              ](script/)?[A-Za-z][A-Za-z0-9_-]{0,39}){0,7}$
            title: up to eight of Tesseract's language codes with + between, as in deu or
              chi_sim+eng
            type: string
          in: query
          name: ocrLanguage
          required: false
          description: "read scans in this language: Tesseract's code, as in deu or
            chi_sim+eng"
        - schema:
            default: false
            type: boolean
          in: query
          name: blocks
          required: false
          description: Adds the blocks and the sizes of the pages to the full record.
        - schema:
            type: string
            enum:
              - json
              - bibtex
              - ris
              - csl-json
              - tei
              - markdown
              - chunks
            default: json
          in: query
          name: format
          required: false
        - schema:
            minimum: 200
            maximum: 1000000
            default: 2000
            type: integer
          in: query
          name: chunkChars
          required: false
          description: The most characters in a chunk.
      responses:
        "200":
          description: The answer, in the format that is asked for. A batch gets one for
            each line.
          content:
            application/json:
              schema:
                type: object
                required:
                  - title
                  - authors
                  - abstract
                  - keywords
                  - authorDetails
                  - identifiers
                  - publication
                  - translations
                  - confidence
                  - pages
                  - sections
                  - references
                  - parsedReferences
                  - captions
                  - footnotes
                  - tables
                  - warnings
                properties:
                  title:
                    anyOf:
                      - type: string
                      - type: "null"
                  authors:
                    type: array
                    items:
                      type: string
                  abstract:
                    anyOf:
                      - type: string
                      - type: "null"
                  keywords:
                    description: The keywords that the authors gave.
                    type: array
                    items:
                      type: string
                  authorDetails:
                    description: In the order of the authors.
                    type: array
                    items:
                      type: object
                      required:
                        - name
                        - given
                        - family
                        - affiliations
                        - email
                        - orcid
                      properties:
                        name:
                          type: string
                        given:
                          anyOf:
                            - type: string
                            - type: "null"
                        family:
                          type: string
                        affiliations:
                          type: array
                          items:
                            type: string
                        email:
                          anyOf:
                            - type: string
                            - type: "null"
                        orcid:
                          anyOf:
                            - type: string
                            - type: "null"
                  identifiers:
                    type: object
                    required:
                      - doi
                      - arxiv
                    properties:
                      doi:
                        anyOf:
                          - type: string
                          - type: "null"
                      arxiv:
                        anyOf:
                          - type: string
                          - type: "null"
                  publication:
                    type: object
                    required:
                      - venue
                      - year
                      - volume
                      - issue
                      - pages
                    properties:
                      venue:
                        anyOf:
                          - type: string
                          - type: "null"
                      year:
                        anyOf:
                          - type: integer
                          - type: "null"
                      volume:
                        anyOf:
                          - type: string
                          - type: "null"
                      issue:
                        anyOf:
                          - type: string
                          - type: "null"
                      pages:
                        anyOf:
                          - type: string
                          - type: "null"
                  translations:
                    description: The title and the abstract in other languages, where the paper
                      prints them.
                    type: array
                    items:
                      type: object
                      required:
                        - language
                        - title
                        - abstract
                      properties:
                        language:
                          anyOf:
                            - type: string
                            - type: "null"
                        title:
                          anyOf:
                            - type: string
                            - type: "null"
                        abstract:
                          anyOf:
                            - type: string
                            - type: "null"
                  confidence:
                    description: For each value read from a PDF, the probability that it is entirely
                      correct. The others are null.
                    type: object
                    required:
                      - title
                      - authors
                      - abstract
                      - year
                      - venue
                      - volume
                      - pages
                      - doi
                      - references
                    properties:
                      title:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      authors:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      abstract:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      year:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      venue:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      volume:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      pages:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      doi:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      references:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                  pages:
                    anyOf:
                      - type: integer
                      - type: "null"
                  sections:
                    type: array
                    items:
                      type: object
                      required:
                        - number
                        - heading
                        - level
                        - role
                        - text
                        - page
                        - citations
                      properties:
                        number:
                          description: 'As the paper writes it: "2.1", "IV", "A".'
                          anyOf:
                            - type: string
                            - type: "null"
                        heading:
                          description: Without its number. Empty for text before the first heading.
                          type: string
                        level:
                          minimum: 1
                          type: integer
                        role:
                          type: string
                          enum:
                            - introduction
                            - related-work
                            - method
                            - results
                            - discussion
                            - conclusion
                            - acknowledgements
                            - appendix
                            - other
                        text:
                          description: The text up to the next heading of any level. A blank line
                            separates paragraphs.
                          type: string
                        page:
                          description: Null for input that has no pages.
                          anyOf:
                            - minimum: 1
                              type: integer
                            - type: "null"
                        citations:
                          type: array
                          items:
                            type: object
                            required:
                              - start
                              - end
                              - references
                            properties:
                              start:
                                description: The citation's offset in the section's text, in UTF-16 code units.
                                type: integer
                              end:
                                type: integer
                              references:
                                description: Indexes into the references, from 0.
                                type: array
                                items:
                                  type: integer
                  references:
                    type: array
                    items:
                      type: string
                  parsedReferences:
                    description: One for each of the references.
                    type: array
                    items:
                      type: object
                      required:
                        - text
                        - authors
                        - editors
                        - title
                        - venue
                        - year
                        - volume
                        - issue
                        - pages
                        - publisher
                        - place
                        - doi
                        - arxiv
                        - url
                      properties:
                        text:
                          type: string
                        authors:
                          type: array
                          items:
                            description: An organisation has only a family name.
                            type: object
                            required:
                              - given
                              - family
                            properties:
                              given:
                                anyOf:
                                  - type: string
                                  - type: "null"
                              family:
                                type: string
                        editors:
                          type: array
                          items:
                            description: An organisation has only a family name.
                            type: object
                            required:
                              - given
                              - family
                            properties:
                              given:
                                anyOf:
                                  - type: string
                                  - type: "null"
                              family:
                                type: string
                        title:
                          anyOf:
                            - type: string
                            - type: "null"
                        venue:
                          anyOf:
                            - type: string
                            - type: "null"
                        year:
                          anyOf:
                            - type: integer
                            - type: "null"
                        volume:
                          anyOf:
                            - type: string
                            - type: "null"
                        issue:
                          anyOf:
                            - type: string
                            - type: "null"
                        pages:
                          anyOf:
                            - type: string
                            - type: "null"
                        publisher:
                          anyOf:
                            - type: string
                            - type: "null"
                        place:
                          anyOf:
                            - type: string
                            - type: "null"
                        doi:
                          anyOf:
                            - type: string
                            - type: "null"
                        arxiv:
                          anyOf:
                            - type: string
                            - type: "null"
                        url:
                          anyOf:
                            - type: string
                            - type: "null"
                  captions:
                    type: array
                    items:
                      type: object
                      required:
                        - kind
                        - number
                        - text
                        - page
                      properties:
                        kind:
                          anyOf:
                            - type: string
                              enum:
                                - figure
                            - type: string
                              enum:
                                - table
                        number:
                          anyOf:
                            - type: string
                            - type: "null"
                        text:
                          description: The caption without its label, such as "Figure 1."
                          type: string
                        page:
                          anyOf:
                            - minimum: 1
                              type: integer
                            - type: "null"
                  footnotes:
                    type: array
                    items:
                      type: object
                      required:
                        - text
                        - page
                      properties:
                        text:
                          type: string
                        page:
                          anyOf:
                            - minimum: 1
                              type: integer
                            - type: "null"
                  tables:
                    type: array
                    items:
                      type: object
                      required:
                        - number
                        - caption
                        - rows
                        - headerRows
                        - notes
                        - page
                      properties:
                        number:
                          anyOf:
                            - type: string
                            - type: "null"
                        caption:
                          description: The caption without its label, such as "Table 1."
                          anyOf:
                            - type: string
                            - type: "null"
                        rows:
                          description: All rows have the same length. A merged cell has its text in its
                            first position, and "" in the others.
                          type: array
                          items:
                            type: array
                            items:
                              type: string
                        headerRows:
                          minimum: 0
                          description: How many of the first rows are its header.
                          type: integer
                        notes:
                          type: array
                          items:
                            type: string
                        page:
                          description: The page on which it starts.
                          anyOf:
                            - minimum: 1
                              type: integer
                            - type: "null"
                  blocks:
                    description: "With ?blocks=true: the body, in reading order."
                    type: array
                    items:
                      type: object
                      required:
                        - type
                        - text
                        - section
                        - boxes
                      properties:
                        type:
                          type: string
                          enum:
                            - heading
                            - paragraph
                            - list-item
                            - quote
                            - formula
                            - code
                            - table
                            - figure
                            - caption
                            - footnote
                            - reference
                            - note
                        text:
                          description: A heading, a caption and an item of a list keep their numbers. A
                            formula and code keep their lines. A table has a
                            line for each row, with tabs between its cells.
                          type: string
                        section:
                          description: An index into the sections. Null before the first section, and for
                            a reference.
                          anyOf:
                            - minimum: 0
                              type: integer
                            - type: "null"
                        boxes:
                          description: One box for each column that the block is in. Empty unless the
                            input is a PDF.
                          type: array
                          items:
                            description: In points from the top left of the upright page.
                            type: object
                            required:
                              - page
                              - x
                              - y
                              - width
                              - height
                            properties:
                              page:
                                minimum: 1
                                type: integer
                              x:
                                type: number
                              y:
                                type: number
                              width:
                                type: number
                              height:
                                type: number
                        number:
                          description: The number of a formula or a reference, or the mark of a footnote,
                            if it has one.
                          type: string
                        table:
                          description: "For a table and its notes: an index into the tables."
                          type: integer
                        caption:
                          description: "For a caption, and its figure or table: an index into the
                            captions."
                          type: integer
                        reference:
                          description: "For a reference: an index into the references."
                          type: integer
                  pageSizes:
                    description: "With ?blocks=true: the sizes of a PDF's pages, in points."
                    type: array
                    items:
                      type: object
                      required:
                        - width
                        - height
                      properties:
                        width:
                          type: number
                        height:
                          type: number
                  id:
                    type:
                      - string
                      - integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The caller's own name for the paper, echoed in the answer.
                  warnings:
                    type: array
                    items:
                      type: object
                      required:
                        - code
                        - message
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                        option:
                          description: The option or setting that would fix the problem.
                          examples:
                            - labelField
                            - maxPdfBytes
                          type: string
            application/x-ndjson:
              schema:
                anyOf:
                  - type: object
                    required:
                      - line
                      - title
                      - authors
                      - abstract
                      - keywords
                      - authorDetails
                      - identifiers
                      - publication
                      - translations
                      - confidence
                      - pages
                      - sections
                      - references
                      - parsedReferences
                      - captions
                      - footnotes
                      - tables
                      - warnings
                    properties:
                      line:
                        type: integer
                      title:
                        anyOf:
                          - type: string
                          - type: "null"
                      authors:
                        type: array
                        items:
                          type: string
                      abstract:
                        anyOf:
                          - type: string
                          - type: "null"
                      keywords:
                        description: The keywords that the authors gave.
                        type: array
                        items:
                          type: string
                      authorDetails:
                        description: In the order of the authors.
                        type: array
                        items:
                          type: object
                          required:
                            - name
                            - given
                            - family
                            - affiliations
                            - email
                            - orcid
                          properties:
                            name:
                              type: string
                            given:
                              anyOf:
                                - type: string
                                - type: "null"
                            family:
                              type: string
                            affiliations:
                              type: array
                              items:
                                type: string
                            email:
                              anyOf:
                                - type: string
                                - type: "null"
                            orcid:
                              anyOf:
                                - type: string
                                - type: "null"
                      identifiers:
                        type: object
                        required:
                          - doi
                          - arxiv
                        properties:
                          doi:
                            anyOf:
                              - type: string
                              - type: "null"
                          arxiv:
                            anyOf:
                              - type: string
                              - type: "null"
                      publication:
                        type: object
                        required:
                          - venue
                          - year
                          - volume
                          - issue
                          - pages
                        properties:
                          venue:
                            anyOf:
                              - type: string
                              - type: "null"
                          year:
                            anyOf:
                              - type: integer
                              - type: "null"
                          volume:
                            anyOf:
                              - type: string
                              - type: "null"
                          issue:
                            anyOf:
                              - type: string
                              - type: "null"
                          pages:
                            anyOf:
                              - type: string
                              - type: "null"
                      translations:
                        description: The title and the abstract in other languages, where the paper
                          prints them.
                        type: array
                        items:
                          type: object
                          required:
                            - language
                            - title
                            - abstract
                          properties:
                            language:
                              anyOf:
                                - type: string
                                - type: "null"
                            title:
                              anyOf:
                                - type: string
                                - type: "null"
                            abstract:
                              anyOf:
                                - type: string
                                - type: "null"
                      confidence:
                        description: For each value read from a PDF, the probability that it is entirely
                          correct. The others are null.
                        type: object
                        required:
                          - title
                          - authors
                          - abstract
                          - year
                          - venue
                          - volume
                          - pages
                          - doi
                          - references
                        properties:
                          title:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          authors:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          abstract:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          year:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          venue:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          volume:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          pages:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          doi:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          references:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                      pages:
                        anyOf:
                          - type: integer
                          - type: "null"
                      sections:
                        type: array
                        items:
                          type: object
                          required:
                            - number
                            - heading
                            - level
                            - role
                            - text
                            - page
                            - citations
                          properties:
                            number:
                              description: 'As the paper writes it: "2.1", "IV", "A".'
                              anyOf:
                                - type: string
                                - type: "null"
                            heading:
                              description: Without its number. Empty for text before the first heading.
                              type: string
                            level:
                              minimum: 1
                              type: integer
                            role:
                              type: string
                              enum:
                                - introduction
                                - related-work
                                - method
                                - results
                                - discussion
                                - conclusion
                                - acknowledgements
                                - appendix
                                - other
                            text:
                              description: The text up to the next heading of any level. A blank line
                                separates paragraphs.
                              type: string
                            page:
                              description: Null for input that has no pages.
                              anyOf:
                                - minimum: 1
                                  type: integer
                                - type: "null"
                            citations:
                              type: array
                              items:
                                type: object
                                required:
                                  - start
                                  - end
                                  - references
                                properties:
                                  start:
                                    description: The citation's offset in the section's text, in UTF-16 code units.
                                    type: integer
                                  end:
                                    type: integer
                                  references:
                                    description: Indexes into the references, from 0.
                                    type: array
                                    items:
                                      type: integer
                      references:
                        type: array
                        items:
                          type: string
                      parsedReferences:
                        description: One for each of the references.
                        type: array
                        items:
                          type: object
                          required:
                            - text
                            - authors
                            - editors
                            - title
                            - venue
                            - year
                            - volume
                            - issue
                            - pages
                            - publisher
                            - place
                            - doi
                            - arxiv
                            - url
                          properties:
                            text:
                              type: string
                            authors:
                              type: array
                              items:
                                description: An organisation has only a family name.
                                type: object
                                required:
                                  - given
                                  - family
                                properties:
                                  given:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  family:
                                    type: string
                            editors:
                              type: array
                              items:
                                description: An organisation has only a family name.
                                type: object
                                required:
                                  - given
                                  - family
                                properties:
                                  given:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  family:
                                    type: string
                            title:
                              anyOf:
                                - type: string
                                - type: "null"
                            venue:
                              anyOf:
                                - type: string
                                - type: "null"
                            year:
                              anyOf:
                                - type: integer
                                - type: "null"
                            volume:
                              anyOf:
                                - type: string
                                - type: "null"
                            issue:
                              anyOf:
                                - type: string
                                - type: "null"
                            pages:
                              anyOf:
                                - type: string
                                - type: "null"
                            publisher:
                              anyOf:
                                - type: string
                                - type: "null"
                            place:
                              anyOf:
                                - type: string
                                - type: "null"
                            doi:
                              anyOf:
                                - type: string
                                - type: "null"
                            arxiv:
                              anyOf:
                                - type: string
                                - type: "null"
                            url:
                              anyOf:
                                - type: string
                                - type: "null"
                      captions:
                        type: array
                        items:
                          type: object
                          required:
                            - kind
                            - number
                            - text
                            - page
                          properties:
                            kind:
                              anyOf:
                                - type: string
                                  enum:
                                    - figure
                                - type: string
                                  enum:
                                    - table
                            number:
                              anyOf:
                                - type: string
                                - type: "null"
                            text:
                              description: The caption without its label, such as "Figure 1."
                              type: string
                            page:
                              anyOf:
                                - minimum: 1
                                  type: integer
                                - type: "null"
                      footnotes:
                        type: array
                        items:
                          type: object
                          required:
                            - text
                            - page
                          properties:
                            text:
                              type: string
                            page:
                              anyOf:
                                - minimum: 1
                                  type: integer
                                - type: "null"
                      tables:
                        type: array
                        items:
                          type: object
                          required:
                            - number
                            - caption
                            - rows
                            - headerRows
                            - notes
                            - page
                          properties:
                            number:
                              anyOf:
                                - type: string
                                - type: "null"
                            caption:
                              description: The caption without its label, such as "Table 1."
                              anyOf:
                                - type: string
                                - type: "null"
                            rows:
                              description: All rows have the same length. A merged cell has its text in its
                                first position, and "" in the others.
                              type: array
                              items:
                                type: array
                                items:
                                  type: string
                            headerRows:
                              minimum: 0
                              description: How many of the first rows are its header.
                              type: integer
                            notes:
                              type: array
                              items:
                                type: string
                            page:
                              description: The page on which it starts.
                              anyOf:
                                - minimum: 1
                                  type: integer
                                - type: "null"
                      blocks:
                        description: "With ?blocks=true: the body, in reading order."
                        type: array
                        items:
                          type: object
                          required:
                            - type
                            - text
                            - section
                            - boxes
                          properties:
                            type:
                              type: string
                              enum:
                                - heading
                                - paragraph
                                - list-item
                                - quote
                                - formula
                                - code
                                - table
                                - figure
                                - caption
                                - footnote
                                - reference
                                - note
                            text:
                              description: A heading, a caption and an item of a list keep their numbers. A
                                formula and code keep their lines. A table has a
                                line for each row, with tabs between its cells.
                              type: string
                            section:
                              description: An index into the sections. Null before the first section, and for
                                a reference.
                              anyOf:
                                - minimum: 0
                                  type: integer
                                - type: "null"
                            boxes:
                              description: One box for each column that the block is in. Empty unless the
                                input is a PDF.
                              type: array
                              items:
                                description: In points from the top left of the upright page.
                                type: object
                                required:
                                  - page
                                  - x
                                  - y
                                  - width
                                  - height
                                properties:
                                  page:
                                    minimum: 1
                                    type: integer
                                  x:
                                    type: number
                                  y:
                                    type: number
                                  width:
                                    type: number
                                  height:
                                    type: number
                            number:
                              description: The number of a formula or a reference, or the mark of a footnote,
                                if it has one.
                              type: string
                            table:
                              description: "For a table and its notes: an index into the tables."
                              type: integer
                            caption:
                              description: "For a caption, and its figure or table: an index into the
                                captions."
                              type: integer
                            reference:
                              description: "For a reference: an index into the references."
                              type: integer
                      pageSizes:
                        description: "With ?blocks=true: the sizes of a PDF's pages, in points."
                        type: array
                        items:
                          type: object
                          required:
                            - width
                            - height
                          properties:
                            width:
                              type: number
                            height:
                              type: number
                      id:
                        type:
                          - string
                          - integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The caller's own name for the paper, echoed in the answer.
                      warnings:
                        type: array
                        items:
                          type: object
                          required:
                            - code
                            - message
                          properties:
                            code:
                              type: string
                            message:
                              type: string
                            option:
                              description: The option or setting that would fix the problem.
                              examples:
                                - labelField
                                - maxPdfBytes
                              type: string
                  - type: object
                    required:
                      - error
                    properties:
                      line:
                        description: Absent on the last line of a batch that was aborted.
                        type: integer
                      id:
                        type:
                          - string
                          - integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The caller's own name for the paper, echoed in the answer.
                      error:
                        type: object
                        required:
                          - code
                          - detail
                        properties:
                          code:
                            type: string
                          detail:
                            type: string
                          option:
                            description: The option or setting that would fix the problem.
                            examples:
                              - labelField
                              - maxPdfBytes
                            type: string
            application/x-bibtex:
              schema:
                type: string
            application/x-research-info-systems:
              schema:
                type: string
            application/vnd.citationstyles.csl+json:
              schema:
                type: string
            application/xml:
              schema:
                type: string
            text/markdown:
              schema:
                type: string
            application/json; format=chunks:
              schema:
                type: object
                required:
                  - chunks
                  - warnings
                properties:
                  chunks:
                    type: array
                    items:
                      type: object
                      required:
                        - text
                        - headings
                        - pages
                        - boxes
                        - references
                      properties:
                        text:
                          description: Markdown from one section.
                          type: string
                        headings:
                          description: The headings that it stands under, outermost first.
                          type: array
                          items:
                            type: string
                        pages:
                          type: array
                          items:
                            minimum: 1
                            type: integer
                        boxes:
                          type: array
                          items:
                            description: In points from the top left of the upright page.
                            type: object
                            required:
                              - page
                              - x
                              - y
                              - width
                              - height
                            properties:
                              page:
                                minimum: 1
                                type: integer
                              x:
                                type: number
                              y:
                                type: number
                              width:
                                type: number
                              height:
                                type: number
                        references:
                          description: The indexes of the works that it cites.
                          type: array
                          items:
                            type: integer
                  id:
                    type:
                      - string
                      - integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The caller's own name for the paper, echoed in the answer.
                  warnings:
                    type: array
                    items:
                      type: object
                      required:
                        - code
                        - message
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                        option:
                          description: The option or setting that would fix the problem.
                          examples:
                            - labelField
                            - maxPdfBytes
                          type: string
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: pdf_encrypted, pdf_damaged, pdf_no_text, pdf_timeout, pdf_too_complex
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /keyphrases:
    post:
      operationId: keyphrases
      summary: A paper's keyphrases and subtopics
      tags:
        - papers
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
                - file
              properties:
                file:
                  format: binary
                  type: string
                  description: A PDF or text. The field may have any name.
          application/pdf:
            schema:
              format: binary
              type: string
          application/octet-stream:
            schema:
              format: binary
              type: string
          text/plain:
            schema:
              type: string
          text/html:
            schema:
              description: A landing page with citation_* or Dublin Core meta tags.
              type: string
          application/json:
            schema:
              description: Other fields are ignored, and null counts as absent.
              type: object
              properties:
                id:
                  type:
                    - string
                    - integer
                    - "null"
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The caller's own name for the paper, echoed in the answer.
                title:
                  type:
                    - string
                    - "null"
                abstract:
                  type:
                    - string
                    - "null"
                introduction:
                  type:
                    - string
                    - "null"
                conclusion:
                  type:
                    - string
                    - "null"
                text:
                  type:
                    - string
                    - "null"
                  description: The full text. The other fields win over what is found in it.
            example:
              title: Star formation in dwarf galaxies at high redshift
              abstract: We measure how fast stars form in two hundred dwarf galaxies, from
                their ultraviolet light.
          application/x-ndjson:
            schema:
              description: Other fields are ignored, and null counts as absent.
              type: object
              properties:
                id:
                  type:
                    - string
                    - integer
                    - "null"
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The caller's own name for the paper, echoed in the answer.
                title:
                  type:
                    - string
                    - "null"
                abstract:
                  type:
                    - string
                    - "null"
                introduction:
                  type:
                    - string
                    - "null"
                conclusion:
                  type:
                    - string
                    - "null"
                text:
                  type:
                    - string
                    - "null"
                  description: The full text. The other fields win over what is found in it.
            example:
              title: Star formation in dwarf galaxies at high redshift
              abstract: We measure how fast stars form in two hundred dwarf galaxies, from
                their ultraviolet light.
      parameters:
        - schema:
            type: string
            enum:
              - auto
              - textrank
              - singlerank
            default: auto
          in: query
          name: method
          required: false
        - schema:
            minimum: 1
            maximum: 10000
            default: 10
            type: integer
          in: query
          name: limit
          required: false
        - schema:
            type: string
          example: windows-1252
          in: query
          name: encoding
          required: false
          description: The encoding of text that is not UTF-8, if its content type states
            no charset.
        - schema:
            type: string
          in: query
          name: id
          required: false
          description: Echoed in the answer. A JSON body has its own `id` field.
        - schema:
            default: false
            type: boolean
          in: query
          name: ocr
          required: false
          description: read scans with Tesseract
        - schema:
            pattern: ^(script/)?[A-Za-z][A-Za-z0-9_-]{0,39}([+
              ](script/)?[A-Za-z][A-Za-z0-9_-]{0,39}){0,7}$
            title: up to eight of Tesseract's language codes with + between, as in deu or
              chi_sim+eng
            type: string
          in: query
          name: ocrLanguage
          required: false
          description: "read scans in this language: Tesseract's code, as in deu or
            chi_sim+eng"
      responses:
        "200":
          description: The answer, in the format that is asked for. A batch gets one for
            each line.
          content:
            application/json:
              schema:
                type: object
                required:
                  - keyphrases
                  - subtopics
                  - method
                  - warnings
                properties:
                  keyphrases:
                    description: Best first.
                    type: array
                    items:
                      type: object
                      required:
                        - phrase
                        - score
                      properties:
                        phrase:
                          type: string
                        score:
                          type: number
                  subtopics:
                    type: array
                    items:
                      type: string
                  method:
                    type: string
                    enum:
                      - auto
                      - textrank
                      - singlerank
                  id:
                    type:
                      - string
                      - integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The caller's own name for the paper, echoed in the answer.
                  warnings:
                    type: array
                    items:
                      type: object
                      required:
                        - code
                        - message
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                        option:
                          description: The option or setting that would fix the problem.
                          examples:
                            - labelField
                            - maxPdfBytes
                          type: string
            application/x-ndjson:
              schema:
                anyOf:
                  - type: object
                    required:
                      - line
                      - keyphrases
                      - subtopics
                      - method
                      - warnings
                    properties:
                      line:
                        type: integer
                      keyphrases:
                        description: Best first.
                        type: array
                        items:
                          type: object
                          required:
                            - phrase
                            - score
                          properties:
                            phrase:
                              type: string
                            score:
                              type: number
                      subtopics:
                        type: array
                        items:
                          type: string
                      method:
                        type: string
                        enum:
                          - auto
                          - textrank
                          - singlerank
                      id:
                        type:
                          - string
                          - integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The caller's own name for the paper, echoed in the answer.
                      warnings:
                        type: array
                        items:
                          type: object
                          required:
                            - code
                            - message
                          properties:
                            code:
                              type: string
                            message:
                              type: string
                            option:
                              description: The option or setting that would fix the problem.
                              examples:
                                - labelField
                                - maxPdfBytes
                              type: string
                  - type: object
                    required:
                      - error
                    properties:
                      line:
                        description: Absent on the last line of a batch that was aborted.
                        type: integer
                      id:
                        type:
                          - string
                          - integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The caller's own name for the paper, echoed in the answer.
                      error:
                        type: object
                        required:
                          - code
                          - detail
                        properties:
                          code:
                            type: string
                          detail:
                            type: string
                          option:
                            description: The option or setting that would fix the problem.
                            examples:
                              - labelField
                              - maxPdfBytes
                            type: string
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: pdf_encrypted, pdf_damaged, pdf_no_text, pdf_timeout, pdf_too_complex
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /render:
    post:
      operationId: render
      summary: A page of a PDF, or a box on it, as a picture
      tags:
        - papers
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
                - file
              properties:
                file:
                  format: binary
                  type: string
          application/pdf:
            schema:
              format: binary
              type: string
      parameters:
        - schema:
            minimum: 1
            default: 1
            type: integer
          in: query
          name: page
          required: false
          description: The page, counted from 1.
        - schema:
            pattern: ^-?[0-9]{1,9}(\.[0-9]{1,20})?,-?[0-9]{1,9}(\.[0-9]{1,20})?,[0-9]{1,9}(\.[0-9]{1,20})?,[0-9]{1,9}(\.[0-9]{1,20})?$
            title: x,y,width,height in points, as in 72,100,200,150.5
            type: string
          in: query
          name: box
          required: false
          description: x,y,width,height, in points from the top left of the upright page.
        - schema:
            minimum: 1
            maximum: 2400
            default: 110
            type: number
          in: query
          name: dpi
          required: false
          description: Pixels to an inch.
        - schema:
            default: false
            type: boolean
          in: query
          name: ocr
          required: false
          description: read scans with Tesseract
        - schema:
            pattern: ^(script/)?[A-Za-z][A-Za-z0-9_-]{0,39}([+
              ](script/)?[A-Za-z][A-Za-z0-9_-]{0,39}){0,7}$
            title: up to eight of Tesseract's language codes with + between, as in deu or
              chi_sim+eng
            type: string
          in: query
          name: ocrLanguage
          required: false
          description: "read scans in this language: Tesseract's code, as in deu or
            chi_sim+eng"
      responses:
        "200":
          description: The picture.
          content:
            image/png:
              schema:
                format: binary
                type: string
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: pdf_encrypted, pdf_damaged, pdf_timeout, pdf_too_complex
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /references:
    post:
      operationId: references
      summary: Parse references into their fields
      tags:
        - papers
      requestBody:
        required: true
        content:
          application/json:
            schema:
              additionalProperties: false
              type: object
              required:
                - references
              properties:
                references:
                  type: array
                  items:
                    type: string
            example:
              references:
                - Doe J, Roe K. Counting leaves. Sample Lett. 2006;15:1-6.
          text/plain:
            schema:
              description: One reference on each line.
              type: string
      parameters:
        - schema:
            type: string
            enum:
              - json
              - bibtex
              - ris
              - csl-json
              - tei
            default: json
          in: query
          name: format
          required: false
        - schema:
            type: string
          example: windows-1252
          in: query
          name: encoding
          required: false
          description: The encoding of text that is not UTF-8, if its content type states
            no charset.
      responses:
        "200":
          description: The answer, in the format that is asked for. A batch gets one for
            each line.
          content:
            application/json:
              schema:
                type: object
                required:
                  - references
                  - warnings
                properties:
                  references:
                    type: array
                    items:
                      type: object
                      required:
                        - text
                        - authors
                        - editors
                        - title
                        - venue
                        - year
                        - volume
                        - issue
                        - pages
                        - publisher
                        - place
                        - doi
                        - arxiv
                        - url
                      properties:
                        text:
                          type: string
                        authors:
                          type: array
                          items:
                            description: An organisation has only a family name.
                            type: object
                            required:
                              - given
                              - family
                            properties:
                              given:
                                anyOf:
                                  - type: string
                                  - type: "null"
                              family:
                                type: string
                        editors:
                          type: array
                          items:
                            description: An organisation has only a family name.
                            type: object
                            required:
                              - given
                              - family
                            properties:
                              given:
                                anyOf:
                                  - type: string
                                  - type: "null"
                              family:
                                type: string
                        title:
                          anyOf:
                            - type: string
                            - type: "null"
                        venue:
                          anyOf:
                            - type: string
                            - type: "null"
                        year:
                          anyOf:
                            - type: integer
                            - type: "null"
                        volume:
                          anyOf:
                            - type: string
                            - type: "null"
                        issue:
                          anyOf:
                            - type: string
                            - type: "null"
                        pages:
                          anyOf:
                            - type: string
                            - type: "null"
                        publisher:
                          anyOf:
                            - type: string
                            - type: "null"
                        place:
                          anyOf:
                            - type: string
                            - type: "null"
                        doi:
                          anyOf:
                            - type: string
                            - type: "null"
                        arxiv:
                          anyOf:
                            - type: string
                            - type: "null"
                        url:
                          anyOf:
                            - type: string
                            - type: "null"
                  warnings:
                    type: array
                    items:
                      type: object
                      required:
                        - code
                        - message
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                        option:
                          description: The option or setting that would fix the problem.
                          examples:
                            - labelField
                            - maxPdfBytes
                          type: string
            application/x-bibtex:
              schema:
                type: string
            application/x-research-info-systems:
              schema:
                type: string
            application/vnd.citationstyles.csl+json:
              schema:
                type: string
            application/xml:
              schema:
                type: string
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/isalive:
    get:
      operationId: grobid-isalive
      summary: Whether the service is up
      tags:
        - peers
      responses:
        "200":
          description: The word true.
          content:
            text/plain:
              schema:
                type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/version:
    get:
      operationId: grobid-version
      summary: papersift's version
      tags:
        - peers
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - version
                  - revision
                properties:
                  version:
                    type: string
                  revision:
                    type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/health:
    get:
      operationId: grobid-health
      summary: Whether the service is ready
      tags:
        - peers
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - status
                  - ready
                  - pool
                properties:
                  status:
                    type: string
                  ready:
                    type: boolean
                  pool:
                    type: object
                    required:
                      - maxActive
                    properties:
                      maxActive:
                        description: How many PDFs are read at once.
                        type: integer
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/processHeaderDocument:
    post:
      operationId: grobid-processHeaderDocument-POST
      summary: A PDF as TEI
      tags:
        - peers
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
                - input
              properties:
                input:
                  format: binary
                  type: string
                includeRawCitations:
                  description: '"1" for yes.'
                  type: string
                includeRawAffiliations:
                  description: '"1" for yes.'
                  type: string
                segmentSentences:
                  description: '"1" for yes.'
                  type: string
                teiCoordinates:
                  type:
                    - string
                    - array
                  items:
                    type: string
                  description: The name of an element that is to get `coords`. It may be given
                    several times.
                start:
                  minimum: -1
                  description: A page number, counted from 1. Both 0 and -1 mean no limit.
                  type: integer
                end:
                  minimum: -1
                  description: A page number, counted from 1. Both 0 and -1 mean no limit.
                  type: integer
      parameters:
        - schema:
            type: string
          in: query
          name: includeRawCitations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: includeRawAffiliations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: segmentSentences
          required: false
          description: '"1" for yes.'
        - schema:
            type:
              - string
              - array
            items:
              type: string
          in: query
          name: teiCoordinates
          required: false
          description: The name of an element that is to get `coords`. It may be given
            several times.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: start
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: end
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
      responses:
        "200":
          description: TEI, or BibTeX where the request accepts that.
          content:
            application/xml:
              schema:
                type: string
            application/x-bibtex:
              schema:
                type: string
        "204":
          description: Nothing was found.
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: pdf_encrypted, pdf_damaged, pdf_no_text, pdf_timeout, pdf_too_complex
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    put:
      operationId: grobid-processHeaderDocument-PUT
      summary: A PDF as TEI
      tags:
        - peers
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
                - input
              properties:
                input:
                  format: binary
                  type: string
                includeRawCitations:
                  description: '"1" for yes.'
                  type: string
                includeRawAffiliations:
                  description: '"1" for yes.'
                  type: string
                segmentSentences:
                  description: '"1" for yes.'
                  type: string
                teiCoordinates:
                  type:
                    - string
                    - array
                  items:
                    type: string
                  description: The name of an element that is to get `coords`. It may be given
                    several times.
                start:
                  minimum: -1
                  description: A page number, counted from 1. Both 0 and -1 mean no limit.
                  type: integer
                end:
                  minimum: -1
                  description: A page number, counted from 1. Both 0 and -1 mean no limit.
                  type: integer
      parameters:
        - schema:
            type: string
          in: query
          name: includeRawCitations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: includeRawAffiliations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: segmentSentences
          required: false
          description: '"1" for yes.'
        - schema:
            type:
              - string
              - array
            items:
              type: string
          in: query
          name: teiCoordinates
          required: false
          description: The name of an element that is to get `coords`. It may be given
            several times.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: start
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: end
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
      responses:
        "200":
          description: TEI, or BibTeX where the request accepts that.
          content:
            application/xml:
              schema:
                type: string
            application/x-bibtex:
              schema:
                type: string
        "204":
          description: Nothing was found.
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: pdf_encrypted, pdf_damaged, pdf_no_text, pdf_timeout, pdf_too_complex
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/processFulltextDocument:
    post:
      operationId: grobid-processFulltextDocument-POST
      summary: A PDF as TEI
      tags:
        - peers
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
                - input
              properties:
                input:
                  format: binary
                  type: string
                includeRawCitations:
                  description: '"1" for yes.'
                  type: string
                includeRawAffiliations:
                  description: '"1" for yes.'
                  type: string
                segmentSentences:
                  description: '"1" for yes.'
                  type: string
                teiCoordinates:
                  type:
                    - string
                    - array
                  items:
                    type: string
                  description: The name of an element that is to get `coords`. It may be given
                    several times.
                start:
                  minimum: -1
                  description: A page number, counted from 1. Both 0 and -1 mean no limit.
                  type: integer
                end:
                  minimum: -1
                  description: A page number, counted from 1. Both 0 and -1 mean no limit.
                  type: integer
      parameters:
        - schema:
            type: string
          in: query
          name: includeRawCitations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: includeRawAffiliations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: segmentSentences
          required: false
          description: '"1" for yes.'
        - schema:
            type:
              - string
              - array
            items:
              type: string
          in: query
          name: teiCoordinates
          required: false
          description: The name of an element that is to get `coords`. It may be given
            several times.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: start
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: end
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
      responses:
        "200":
          description: TEI, or BibTeX where the request accepts that.
          content:
            application/xml:
              schema:
                type: string
            application/x-bibtex:
              schema:
                type: string
        "204":
          description: Nothing was found.
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: pdf_encrypted, pdf_damaged, pdf_no_text, pdf_timeout, pdf_too_complex
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    put:
      operationId: grobid-processFulltextDocument-PUT
      summary: A PDF as TEI
      tags:
        - peers
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
                - input
              properties:
                input:
                  format: binary
                  type: string
                includeRawCitations:
                  description: '"1" for yes.'
                  type: string
                includeRawAffiliations:
                  description: '"1" for yes.'
                  type: string
                segmentSentences:
                  description: '"1" for yes.'
                  type: string
                teiCoordinates:
                  type:
                    - string
                    - array
                  items:
                    type: string
                  description: The name of an element that is to get `coords`. It may be given
                    several times.
                start:
                  minimum: -1
                  description: A page number, counted from 1. Both 0 and -1 mean no limit.
                  type: integer
                end:
                  minimum: -1
                  description: A page number, counted from 1. Both 0 and -1 mean no limit.
                  type: integer
      parameters:
        - schema:
            type: string
          in: query
          name: includeRawCitations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: includeRawAffiliations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: segmentSentences
          required: false
          description: '"1" for yes.'
        - schema:
            type:
              - string
              - array
            items:
              type: string
          in: query
          name: teiCoordinates
          required: false
          description: The name of an element that is to get `coords`. It may be given
            several times.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: start
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: end
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
      responses:
        "200":
          description: TEI, or BibTeX where the request accepts that.
          content:
            application/xml:
              schema:
                type: string
            application/x-bibtex:
              schema:
                type: string
        "204":
          description: Nothing was found.
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: pdf_encrypted, pdf_damaged, pdf_no_text, pdf_timeout, pdf_too_complex
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/processReferences:
    post:
      operationId: grobid-processReferences-POST
      summary: A PDF as TEI
      tags:
        - peers
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
                - input
              properties:
                input:
                  format: binary
                  type: string
                includeRawCitations:
                  description: '"1" for yes.'
                  type: string
                includeRawAffiliations:
                  description: '"1" for yes.'
                  type: string
                segmentSentences:
                  description: '"1" for yes.'
                  type: string
                teiCoordinates:
                  type:
                    - string
                    - array
                  items:
                    type: string
                  description: The name of an element that is to get `coords`. It may be given
                    several times.
                start:
                  minimum: -1
                  description: A page number, counted from 1. Both 0 and -1 mean no limit.
                  type: integer
                end:
                  minimum: -1
                  description: A page number, counted from 1. Both 0 and -1 mean no limit.
                  type: integer
      parameters:
        - schema:
            type: string
          in: query
          name: includeRawCitations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: includeRawAffiliations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: segmentSentences
          required: false
          description: '"1" for yes.'
        - schema:
            type:
              - string
              - array
            items:
              type: string
          in: query
          name: teiCoordinates
          required: false
          description: The name of an element that is to get `coords`. It may be given
            several times.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: start
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: end
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
      responses:
        "200":
          description: TEI, or BibTeX where the request accepts that.
          content:
            application/xml:
              schema:
                type: string
            application/x-bibtex:
              schema:
                type: string
        "204":
          description: Nothing was found.
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: pdf_encrypted, pdf_damaged, pdf_no_text, pdf_timeout, pdf_too_complex
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    put:
      operationId: grobid-processReferences-PUT
      summary: A PDF as TEI
      tags:
        - peers
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
                - input
              properties:
                input:
                  format: binary
                  type: string
                includeRawCitations:
                  description: '"1" for yes.'
                  type: string
                includeRawAffiliations:
                  description: '"1" for yes.'
                  type: string
                segmentSentences:
                  description: '"1" for yes.'
                  type: string
                teiCoordinates:
                  type:
                    - string
                    - array
                  items:
                    type: string
                  description: The name of an element that is to get `coords`. It may be given
                    several times.
                start:
                  minimum: -1
                  description: A page number, counted from 1. Both 0 and -1 mean no limit.
                  type: integer
                end:
                  minimum: -1
                  description: A page number, counted from 1. Both 0 and -1 mean no limit.
                  type: integer
      parameters:
        - schema:
            type: string
          in: query
          name: includeRawCitations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: includeRawAffiliations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: segmentSentences
          required: false
          description: '"1" for yes.'
        - schema:
            type:
              - string
              - array
            items:
              type: string
          in: query
          name: teiCoordinates
          required: false
          description: The name of an element that is to get `coords`. It may be given
            several times.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: start
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: end
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
      responses:
        "200":
          description: TEI, or BibTeX where the request accepts that.
          content:
            application/xml:
              schema:
                type: string
            application/x-bibtex:
              schema:
                type: string
        "204":
          description: Nothing was found.
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: pdf_encrypted, pdf_damaged, pdf_no_text, pdf_timeout, pdf_too_complex
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/processCitation:
    post:
      operationId: grobid-processCitation-POST
      summary: References as TEI
      tags:
        - peers
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required:
                - citations
              properties:
                citations:
                  type: array
                  items:
                    type: string
                includeRawCitations:
                  description: '"1" for yes.'
                  type: string
      parameters:
        - schema:
            type: string
          in: query
          name: includeRawCitations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: includeRawAffiliations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: segmentSentences
          required: false
          description: '"1" for yes.'
        - schema:
            type:
              - string
              - array
            items:
              type: string
          in: query
          name: teiCoordinates
          required: false
          description: The name of an element that is to get `coords`. It may be given
            several times.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: start
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: end
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
      responses:
        "200":
          description: TEI, or BibTeX where the request accepts that.
          content:
            application/xml:
              schema:
                type: string
            application/x-bibtex:
              schema:
                type: string
        "204":
          description: Nothing was found.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    put:
      operationId: grobid-processCitation-PUT
      summary: References as TEI
      tags:
        - peers
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required:
                - citations
              properties:
                citations:
                  type: array
                  items:
                    type: string
                includeRawCitations:
                  description: '"1" for yes.'
                  type: string
      parameters:
        - schema:
            type: string
          in: query
          name: includeRawCitations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: includeRawAffiliations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: segmentSentences
          required: false
          description: '"1" for yes.'
        - schema:
            type:
              - string
              - array
            items:
              type: string
          in: query
          name: teiCoordinates
          required: false
          description: The name of an element that is to get `coords`. It may be given
            several times.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: start
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: end
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
      responses:
        "200":
          description: TEI, or BibTeX where the request accepts that.
          content:
            application/xml:
              schema:
                type: string
            application/x-bibtex:
              schema:
                type: string
        "204":
          description: Nothing was found.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/processCitationList:
    post:
      operationId: grobid-processCitationList-POST
      summary: References as TEI
      tags:
        - peers
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required:
                - citations
              properties:
                citations:
                  type: array
                  items:
                    type: string
                includeRawCitations:
                  description: '"1" for yes.'
                  type: string
      parameters:
        - schema:
            type: string
          in: query
          name: includeRawCitations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: includeRawAffiliations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: segmentSentences
          required: false
          description: '"1" for yes.'
        - schema:
            type:
              - string
              - array
            items:
              type: string
          in: query
          name: teiCoordinates
          required: false
          description: The name of an element that is to get `coords`. It may be given
            several times.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: start
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: end
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
      responses:
        "200":
          description: TEI, or BibTeX where the request accepts that.
          content:
            application/xml:
              schema:
                type: string
            application/x-bibtex:
              schema:
                type: string
        "204":
          description: Nothing was found.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    put:
      operationId: grobid-processCitationList-PUT
      summary: References as TEI
      tags:
        - peers
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required:
                - citations
              properties:
                citations:
                  type: array
                  items:
                    type: string
                includeRawCitations:
                  description: '"1" for yes.'
                  type: string
      parameters:
        - schema:
            type: string
          in: query
          name: includeRawCitations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: includeRawAffiliations
          required: false
          description: '"1" for yes.'
        - schema:
            type: string
          in: query
          name: segmentSentences
          required: false
          description: '"1" for yes.'
        - schema:
            type:
              - string
              - array
            items:
              type: string
          in: query
          name: teiCoordinates
          required: false
          description: The name of an element that is to get `coords`. It may be given
            several times.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: start
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
        - schema:
            minimum: -1
            type: integer
          in: query
          name: end
          required: false
          description: A page number, counted from 1. Both 0 and -1 mean no limit.
      responses:
        "200":
          description: TEI, or BibTeX where the request accepts that.
          content:
            application/xml:
              schema:
                type: string
            application/x-bibtex:
              schema:
                type: string
        "204":
          description: Nothing was found.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/processHeaderNames:
    post:
      operationId: grobid-processHeaderNames-POST
      summary: A byline's names as TEI
      tags:
        - peers
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required:
                - names
              properties:
                names:
                  type: string
      responses:
        "200":
          description: One TEI element for each name or affiliation.
          content:
            application/xml:
              schema:
                type: string
        "204":
          description: Nothing was found.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    put:
      operationId: grobid-processHeaderNames-PUT
      summary: A byline's names as TEI
      tags:
        - peers
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required:
                - names
              properties:
                names:
                  type: string
      responses:
        "200":
          description: One TEI element for each name or affiliation.
          content:
            application/xml:
              schema:
                type: string
        "204":
          description: Nothing was found.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/processAffiliations:
    post:
      operationId: grobid-processAffiliations-POST
      summary: A byline's affiliations as TEI
      tags:
        - peers
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required:
                - affiliations
              properties:
                affiliations:
                  type: string
      responses:
        "200":
          description: One TEI element for each name or affiliation.
          content:
            application/xml:
              schema:
                type: string
        "204":
          description: Nothing was found.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    put:
      operationId: grobid-processAffiliations-PUT
      summary: A byline's affiliations as TEI
      tags:
        - peers
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required:
                - affiliations
              properties:
                affiliations:
                  type: string
      responses:
        "200":
          description: One TEI element for each name or affiliation.
          content:
            application/xml:
              schema:
                type: string
        "204":
          description: Nothing was found.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/:
    get:
      operationId: annif-info
      summary: The service's name and version
      tags:
        - peers
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - title
                  - version
                properties:
                  title:
                    type: string
                  version:
                    type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/projects:
    get:
      operationId: annif-projects
      summary: The models
      tags:
        - peers
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - projects
                properties:
                  projects:
                    type: array
                    items:
                      type: object
                      required:
                        - project_id
                        - name
                        - language
                        - backend
                        - vocab
                        - vocab_language
                        - is_trained
                        - modification_time
                      properties:
                        project_id:
                          type: string
                        name:
                          type: string
                        language:
                          type: string
                        backend:
                          type: object
                          required:
                            - backend_id
                          properties:
                            backend_id:
                              type: string
                        vocab:
                          type: object
                          required:
                            - vocab_id
                            - languages
                            - size
                            - loaded
                          properties:
                            vocab_id:
                              type: string
                            languages:
                              type: array
                              items:
                                type: string
                            size:
                              type: integer
                            loaded:
                              type: boolean
                        vocab_language:
                          type: string
                        is_trained:
                          type: boolean
                        modification_time:
                          type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/vocabs:
    get:
      operationId: annif-vocabs
      summary: Each model's labels, as a vocabulary named after the model
      tags:
        - peers
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - vocabs
                properties:
                  vocabs:
                    type: array
                    items:
                      type: object
                      required:
                        - vocab_id
                        - languages
                        - size
                        - loaded
                      properties:
                        vocab_id:
                          type: string
                        languages:
                          type: array
                          items:
                            type: string
                        size:
                          type: integer
                        loaded:
                          type: boolean
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/detect-language:
    post:
      operationId: annif-detect-language
      summary: The share of a text that is in each of the given languages
      tags:
        - peers
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
                - text
                - languages
              properties:
                text:
                  type: string
                languages:
                  minItems: 1
                  maxItems: 60
                  type: array
                  items:
                    maxLength: 35
                    type: string
            example:
              text: We measure how fast stars form in two hundred dwarf galaxies, from their
                ultraviolet light.
              languages:
                - en
                - fi
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - results
                properties:
                  results:
                    type: array
                    items:
                      type: object
                      required:
                        - language
                        - score
                      properties:
                        language:
                          description: Null stands for all other languages.
                          anyOf:
                            - type: string
                            - type: "null"
                        score:
                          type: number
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/projects/{id}:
    get:
      operationId: annif-project
      summary: One model
      tags:
        - peers
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - project_id
                  - name
                  - language
                  - backend
                  - vocab
                  - vocab_language
                  - is_trained
                  - modification_time
                properties:
                  project_id:
                    type: string
                  name:
                    type: string
                  language:
                    type: string
                  backend:
                    type: object
                    required:
                      - backend_id
                    properties:
                      backend_id:
                        type: string
                  vocab:
                    type: object
                    required:
                      - vocab_id
                      - languages
                      - size
                      - loaded
                    properties:
                      vocab_id:
                        type: string
                      languages:
                        type: array
                        items:
                          type: string
                      size:
                        type: integer
                      loaded:
                        type: boolean
                  vocab_language:
                    type: string
                  is_trained:
                    type: boolean
                  modification_time:
                    type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/projects/{id}/suggest:
    post:
      operationId: annif-suggest
      summary: A text's likeliest labels
      tags:
        - peers
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required:
                - text
              properties:
                text:
                  type: string
                metadata_title:
                  type: string
                limit:
                  minimum: 0
                  maximum: 10000
                  default: 10
                  type: integer
                threshold:
                  minimum: 0
                  maximum: 1
                  default: 0
                  type: number
                language:
                  maxLength: 35
                  description: The language of the labels' names, where the vocabulary has
                    several.
                  examples:
                    - de
                  type: string
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - results
                properties:
                  results:
                    type: array
                    items:
                      type: object
                      required:
                        - uri
                        - label
                        - notation
                        - score
                      properties:
                        uri:
                          type: string
                        label:
                          type: string
                        notation:
                          anyOf:
                            - type: string
                            - type: "null"
                        score:
                          type: number
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/projects/{id}/suggest-batch:
    post:
      operationId: annif-suggest-batch
      summary: The likeliest labels of several texts
      tags:
        - peers
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
                - documents
              properties:
                documents:
                  maxItems: 1000
                  type: array
                  items:
                    type: object
                    required:
                      - text
                    properties:
                      text:
                        type: string
                      document_id:
                        anyOf:
                          - type: string
                          - type: "null"
                      metadata:
                        type: object
                        properties:
                          title:
                            type: string
            example:
              documents:
                - text: We measure how fast stars form in two hundred dwarf galaxies, from their
                    ultraviolet light.
                  document_id: paper-1
      parameters:
        - schema:
            minimum: 0
            maximum: 10000
            default: 10
            type: integer
          in: query
          name: limit
          required: false
        - schema:
            minimum: 0
            maximum: 1
            default: 0
            type: number
          in: query
          name: threshold
          required: false
        - schema:
            maxLength: 35
            type: string
          example: de
          in: query
          name: language
          required: false
          description: The language of the labels' names, where the vocabulary has several.
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required:
                    - results
                    - document_id
                  properties:
                    results:
                      type: array
                      items:
                        type: object
                        required:
                          - uri
                          - label
                          - notation
                          - score
                        properties:
                          uri:
                            type: string
                          label:
                            type: string
                          notation:
                            anyOf:
                              - type: string
                              - type: "null"
                          score:
                            type: number
                    document_id:
                      anyOf:
                        - type: string
                        - type: "null"
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /models:
    get:
      operationId: listModels
      summary: The models and their versions
      tags:
        - models
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - models
                properties:
                  models:
                    type: array
                    items:
                      type: object
                      required:
                        - name
                        - activeVersion
                        - model
                        - modelDigest
                        - versions
                      properties:
                        name:
                          type: string
                        activeVersion:
                          type: integer
                        model:
                          description: The active version, as answers name it.
                          type: string
                        modelDigest:
                          type: string
                        versions:
                          type: array
                          items:
                            type: object
                            required:
                              - version
                              - active
                              - origin
                              - parent
                              - digest
                              - createdAt
                              - papers
                              - metrics
                            properties:
                              version:
                                type: integer
                              active:
                                type: boolean
                              origin:
                                type: string
                                enum:
                                  - shipped
                                  - trained
                                  - imported
                              parent:
                                description: The version that was active when this one was trained.
                                anyOf:
                                  - type: integer
                                  - type: "null"
                              digest:
                                type: string
                              createdAt:
                                description: When the version was added to this data folder.
                                type: string
                              papers:
                                description: How many papers it was trained on.
                                type: integer
                              metrics:
                                description: Null if there were too few labelled papers to evaluate the version.
                                anyOf:
                                  - type: object
                                    required:
                                      - papers
                                      - top1
                                      - exactMatch
                                      - microF1
                                      - macroF1
                                    properties:
                                      papers:
                                        description: How many papers the figures were measured on.
                                        type: integer
                                      top1:
                                        description: The share of papers whose likeliest label is right.
                                        type: number
                                      exactMatch:
                                        type: number
                                      microF1:
                                        type: number
                                      macroF1:
                                        description: The mean F1 of the labels that at least one paper truly has.
                                        type: number
                                      ndcgAt5:
                                        description: The nDCG of a subject index's five likeliest labels.
                                        type: number
                                      precisionAt5:
                                        type: number
                                      f1At5:
                                        type: number
                                  - type: "null"
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /models/{name}:
    get:
      operationId: getModel
      summary: A model's versions and card
      tags:
        - models
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      responses:
        "200":
          description: A model's versions, with the card of the active version.
          content:
            application/json:
              schema:
                description: A model's versions, with the card of the active version.
                type: object
                required:
                  - name
                  - activeVersion
                  - model
                  - modelDigest
                  - versions
                  - recipe
                  - labels
                  - multiLabel
                  - thresholds
                  - languages
                  - papers
                  - evaluation
                  - credit
                  - limits
                properties:
                  name:
                    type: string
                  activeVersion:
                    type: integer
                  model:
                    description: The active version, as answers name it.
                    type: string
                  modelDigest:
                    type: string
                  versions:
                    type: array
                    items:
                      type: object
                      required:
                        - version
                        - active
                        - origin
                        - parent
                        - digest
                        - createdAt
                        - papers
                        - metrics
                      properties:
                        version:
                          type: integer
                        active:
                          type: boolean
                        origin:
                          type: string
                          enum:
                            - shipped
                            - trained
                            - imported
                        parent:
                          description: The version that was active when this one was trained.
                          anyOf:
                            - type: integer
                            - type: "null"
                        digest:
                          type: string
                        createdAt:
                          description: When the version was added to this data folder.
                          type: string
                        papers:
                          description: How many papers it was trained on.
                          type: integer
                        metrics:
                          description: Null if there were too few labelled papers to evaluate the version.
                          anyOf:
                            - type: object
                              required:
                                - papers
                                - top1
                                - exactMatch
                                - microF1
                                - macroF1
                              properties:
                                papers:
                                  description: How many papers the figures were measured on.
                                  type: integer
                                top1:
                                  description: The share of papers whose likeliest label is right.
                                  type: number
                                exactMatch:
                                  type: number
                                microF1:
                                  type: number
                                macroF1:
                                  description: The mean F1 of the labels that at least one paper truly has.
                                  type: number
                                ndcgAt5:
                                  description: The nDCG of a subject index's five likeliest labels.
                                  type: number
                                precisionAt5:
                                  type: number
                                f1At5:
                                  type: number
                            - type: "null"
                  recipe:
                    additionalProperties: false
                    type: object
                    required:
                      - features
                      - learner
                      - seed
                    properties:
                      features:
                        additionalProperties: false
                        default: {}
                        type: object
                        required:
                          - parts
                          - removeStopWords
                          - wordForms
                          - ngrams
                          - minPapers
                          - maxTerms
                          - weighting
                          - titleRepeats
                          - titleFeatures
                        properties:
                          parts:
                            minItems: 1
                            uniqueItems: true
                            default:
                              - title
                              - abstract
                            type: array
                            items:
                              type: string
                              enum:
                                - title
                                - abstract
                                - introduction
                                - conclusion
                                - body
                                - structure
                          removeStopWords:
                            default: true
                            type: boolean
                          wordForms:
                            type: string
                            enum:
                              - as-written
                              - stems
                              - lemmas
                            default: stems
                          ngrams:
                            type: string
                            enum:
                              - unigrams
                              - bigrams
                              - both
                            default: both
                          minPapers:
                            minimum: 1
                            default: 1
                            description: Terms in fewer papers than this are dropped.
                            type: integer
                          maxTerms:
                            minimum: 1
                            default: 300000
                            description: How many of the commonest terms are kept.
                            type: integer
                          unigramBoost:
                            minimum: 1
                            maximum: 100
                            description: When the commonest terms are chosen, the frequency of a unigram is
                              multiplied by this.
                            type: number
                          weighting:
                            type: string
                            enum:
                              - term-frequency
                              - length
                              - full
                              - root-idf
                              - binary
                              - tf-idf
                            default: full
                          titleRepeats:
                            minimum: 0
                            maximum: 10
                            default: 0
                            description: How many more times the title counts.
                            type: integer
                          titleFeatures:
                            uniqueItems: true
                            default: []
                            type: array
                            items:
                              type: string
                              enum:
                                - bigrams
                                - signouns
                          selection:
                            additionalProperties: false
                            type: object
                            required:
                              - method
                              - terms
                              - counts
                            properties:
                              method:
                                type: string
                                enum:
                                  - mutual-information
                                  - chi-squared
                                  - pmi
                              terms:
                                minimum: 1
                                description: How many terms are kept.
                                type: integer
                              counts:
                                type: string
                                enum:
                                  - papers
                                  - occurrences
                                default: papers
                          sentence2vec:
                            additionalProperties: false
                            type: object
                            required:
                              - dimensions
                              - window
                              - negatives
                              - nonNegative
                            properties:
                              dimensions:
                                minimum: 4
                                maximum: 1000
                                multipleOf: 4
                                default: 100
                                type: integer
                              window:
                                minimum: 1
                                maximum: 100
                                default: 10
                                type: integer
                              negatives:
                                minimum: 1
                                maximum: 100
                                default: 5
                                type: integer
                              nonNegative:
                                default: false
                                description: Shifts the vectors to be non-negative, which Naive Bayes needs.
                                type: boolean
                      learner:
                        anyOf:
                          - additionalProperties: false
                            type: object
                            required:
                              - type
                            properties:
                              type:
                                type: string
                                enum:
                                  - multinomial-nb
                          - additionalProperties: false
                            type: object
                            required:
                              - type
                            properties:
                              type:
                                type: string
                                enum:
                                  - bernoulli-nb
                          - additionalProperties: false
                            type: object
                            required:
                              - type
                              - cost
                              - balance
                              - ratioPower
                              - maxWeights
                            properties:
                              type:
                                type: string
                                enum:
                                  - svm
                              cost:
                                minimum: 0.000001
                                maximum: 1000000
                                default: 0.3
                                description: The cost C. A larger value fits the training papers more closely.
                                type: number
                              balance:
                                minimum: 0
                                maximum: 1
                                default: 0
                                description: Raises the weight of a rare label's papers. At 1, they weigh as
                                  much in total as all other papers.
                                type: number
                              ratioPower:
                                minimum: 0
                                maximum: 2
                                default: 0
                                description: Scales each term by this power of its Naive Bayes log-count ratio.
                                type: number
                              idfPower:
                                minimum: 0
                                maximum: 2
                                description: Scales each term by this power of its IDF. Useful for an SVM that
                                  is averaged with a root-idf network.
                                type: number
                              maxWeights:
                                minimum: 1
                                default: 2000000
                                description: The total number of weights, shared equally among the labels. Each
                                  label keeps its largest weights.
                                type: integer
                          - additionalProperties: false
                            type: object
                            required:
                              - type
                              - neighbours
                            properties:
                              type:
                                type: string
                                enum:
                                  - ml-knn
                              neighbours:
                                minimum: 1
                                maximum: 1000
                                default: 10
                                type: integer
                          - additionalProperties: false
                            type: object
                            required:
                              - type
                              - cost
                              - maxWeights
                            properties:
                              type:
                                type: string
                                enum:
                                  - logistic
                              cost:
                                minimum: 0.000001
                                maximum: 1000000
                                default: 10
                                description: The cost C. A larger value fits the training papers more closely.
                                type: number
                              maxWeights:
                                minimum: 1
                                default: 2000000
                                description: The total number of weights, shared equally among the labels. Each
                                  label keeps its largest weights.
                                type: integer
                          - additionalProperties: false
                            type: object
                            required:
                              - type
                              - units
                              - terms
                              - unitDropout
                            properties:
                              type:
                                type: string
                                enum:
                                  - network
                              units:
                                minimum: 4
                                maximum: 1024
                                multipleOf: 4
                                default: 64
                                type: integer
                              terms:
                                minimum: 1
                                maximum: 500000
                                default: 100000
                                description: How many of the commonest terms the network reads.
                                type: integer
                              unitDropout:
                                minimum: 0
                                maximum: 0.9
                                default: 0.1
                                type: number
                              adversarial:
                                minimum: 0
                                maximum: 2
                                description: The length of adversarial steps. About units / 400 is good.
                                type: number
                              schedule:
                                additionalProperties: false
                                type: object
                                properties:
                                  passes:
                                    minimum: 1
                                    maximum: 1000
                                    type: integer
                                  termDropout:
                                    minimum: 0
                                    maximum: 0.95
                                    type: number
                                  innerStep:
                                    minimum: 0.000001
                                    maximum: 100
                                    description: The initial learning rate of the weights from terms to hidden
                                      units. It falls to zero.
                                    type: number
                                  outerStep:
                                    minimum: 0.000001
                                    maximum: 1
                                    description: The initial learning rate of all other weights.
                                    type: number
                              labelWeight:
                                minimum: 0.01
                                maximum: 100
                                description: The weight of an error on a label, relative to an error on a hint.
                                  By default 3, or 1 with no hints.
                                type: number
                              averagedWith:
                                additionalProperties: false
                                type: object
                                required:
                                  - type
                                  - cost
                                  - balance
                                  - ratioPower
                                  - maxWeights
                                properties:
                                  type:
                                    type: string
                                    enum:
                                      - svm
                                  cost:
                                    minimum: 0.000001
                                    maximum: 1000000
                                    default: 0.3
                                    description: The cost C. A larger value fits the training papers more closely.
                                    type: number
                                  balance:
                                    minimum: 0
                                    maximum: 1
                                    default: 0
                                    description: Raises the weight of a rare label's papers. At 1, they weigh as
                                      much in total as all other papers.
                                    type: number
                                  ratioPower:
                                    minimum: 0
                                    maximum: 2
                                    default: 0
                                    description: Scales each term by this power of its Naive Bayes log-count ratio.
                                    type: number
                                  idfPower:
                                    minimum: 0
                                    maximum: 2
                                    description: Scales each term by this power of its IDF. Useful for an SVM that
                                      is averaged with a root-idf network.
                                    type: number
                                  maxWeights:
                                    minimum: 1
                                    default: 2000000
                                    description: The total number of weights, shared equally among the labels. Each
                                      label keeps its largest weights.
                                    type: integer
                          - additionalProperties: false
                            type: object
                            required:
                              - type
                              - penalty
                              - maxWeights
                            properties:
                              type:
                                type: string
                                enum:
                                  - ridge
                              penalty:
                                minimum: 0.000001
                                maximum: 1000000
                                default: 1
                                description: The L2 penalty. A smaller value fits the training papers more
                                  closely.
                                type: number
                              maxWeights:
                                minimum: 1
                                default: 2000000
                                description: The total number of weights, shared equally among the labels. Each
                                  label keeps its largest weights.
                                type: integer
                          - additionalProperties: false
                            type: object
                            required:
                              - type
                            properties:
                              type:
                                type: string
                                enum:
                                  - subject-index
                      backOff:
                        minItems: 4
                        maxItems: 4
                        description: The thresholds of the four stages.
                        type: array
                        items:
                          minimum: 0
                          maximum: 1
                          type: number
                      hintField:
                        type:
                          - string
                          - array
                        items:
                          type: string
                        maxItems: 8
                        description: Fields of the records that list other labels. A network learns them
                          too, but never predicts them.
                      weightField:
                        description: The field of the records that holds the weight of a paper. A paper
                          with a weight below 1 is trained on, but never scored.
                        type: string
                      groupField:
                        description: A field of the records, such as venue. Papers that share its value
                          stay in one fold.
                        type: string
                      auto:
                        description: Each training chooses the learner, ngrams and minPapers anew.
                        type: boolean
                      seed:
                        minimum: 0
                        maximum: 2147483647
                        default: 1
                        type: integer
                  labels:
                    description: "At most 500 labels: those that the most held-out papers have."
                    type: array
                    items:
                      type: object
                      required:
                        - label
                        - name
                      properties:
                        label:
                          type: string
                        name:
                          type: string
                        names:
                          description: The label's name in each language, by a code such as "de".
                          type: object
                          additionalProperties:
                            type: string
                        synonyms:
                          description: Its other names, in any language.
                          type: array
                          items:
                            type: string
                        notation:
                          description: Its code in a classification, such as "004.6".
                          type: string
                        broader:
                          description: The labels that it falls under.
                          type: array
                          items:
                            type: string
                  labelCount:
                    description: The total number of labels, if not all are listed.
                    type: integer
                  nameLanguages:
                    description: The languages in which the labels have names. Present only if not
                      all labels are listed.
                    type: array
                    items:
                      type: string
                  multiLabel:
                    type: boolean
                  thresholds:
                    description: The probability at which each label is given. A single-label model
                      gives the label with the highest ratio of probability to
                      threshold, or the likeliest label if this is null. Null
                      for back-off and for a subject index.
                    anyOf:
                      - type: array
                        items:
                          type: number
                      - type: "null"
                  threshold:
                    description: The probability at which a subject index gives any label.
                    type: number
                  leastProbability:
                    description: The likeliest label is given even below its threshold, if its
                      probability is at least this.
                    type: number
                  languages:
                    description: The languages of the training corpus. Empty if none was detected.
                    type: array
                    items:
                      type: string
                  papers:
                    description: How many papers it was trained on.
                    type: integer
                  taughtBy:
                    description: How many of those papers had labels, and how many had none.
                    type: object
                    required:
                      - labelled
                      - unlabelled
                    properties:
                      labelled:
                        type: integer
                      unlabelled:
                        type: integer
                  wordVectors:
                    description: The version of the table of word vectors through which it answers
                      in other languages.
                    type: integer
                  evaluation:
                    description: Null if there were too few labelled papers to evaluate the model.
                    anyOf:
                      - type: object
                        required:
                          - method
                          - metrics
                          - labels
                        properties:
                          method:
                            type: string
                          metrics:
                            type: object
                            required:
                              - papers
                              - top1
                              - exactMatch
                              - microF1
                              - macroF1
                            properties:
                              papers:
                                description: How many papers the figures were measured on.
                                type: integer
                              top1:
                                description: The share of papers whose likeliest label is right.
                                type: number
                              exactMatch:
                                type: number
                              microF1:
                                type: number
                              macroF1:
                                description: The mean F1 of the labels that at least one paper truly has.
                                type: number
                              ndcgAt5:
                                description: The nDCG of a subject index's five likeliest labels.
                                type: number
                              precisionAt5:
                                type: number
                              f1At5:
                                type: number
                          labels:
                            type: array
                            items:
                              type: object
                              required:
                                - label
                                - precision
                                - recall
                                - f1
                                - support
                              properties:
                                label:
                                  type: string
                                precision:
                                  type: number
                                recall:
                                  type: number
                                f1:
                                  type: number
                                support:
                                  description: How many of the papers truly have the label.
                                  type: integer
                          whenRare:
                            description: "For a model with two labels: the figures of the first if only a
                              tenth of the papers had it."
                            type: array
                            items:
                              type: object
                              required:
                                - threshold
                                - precision
                                - recall
                              properties:
                                threshold:
                                  type: number
                                precision:
                                  type: number
                                recall:
                                  type: number
                      - type: "null"
                  topFeatures:
                    description: The strongest terms for each of the labels in turn. Those of a
                      user's model need the admin token.
                    type: array
                    items:
                      type: array
                      items:
                        type: string
                  corrections:
                    description: "For a version that corrects a base: how many papers it was
                      corrected with."
                    type: integer
                  credit:
                    description: Whose data it learned from, and in what mix.
                    anyOf:
                      - type: string
                      - type: "null"
                  limits:
                    description: Where it is known to fail.
                    anyOf:
                      - type: string
                      - type: "null"
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteModel
      summary: Delete a user's model, with all its versions
      tags:
        - admin
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "204":
          description: Done.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: conflict
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /models/{name}/labels:
    get:
      operationId: listModelLabels
      summary: Search the active version's labels, with their figures
      tags:
        - models
      parameters:
        - schema:
            maxLength: 500
            type: string
          in: query
          name: q
          required: false
          description: Words, or parts of words, to find in a label or in any of its names.
        - schema:
            minimum: 1
            maximum: 10000
            type: integer
          in: query
          name: limit
          required: false
          description: "how many to list (default: 100)"
        - schema:
            minimum: 0
            type: integer
          in: query
          name: after
          required: false
          description: the "next" of the page before
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - labels
                  - total
                  - next
                properties:
                  labels:
                    description: A label has scores only if some held-out paper has it or was
                      predicted to have it.
                    type: array
                    items:
                      type: object
                      required:
                        - label
                        - name
                      properties:
                        label:
                          type: string
                        name:
                          type: string
                        names:
                          description: The label's name in each language, by a code such as "de".
                          type: object
                          additionalProperties:
                            type: string
                        synonyms:
                          description: Its other names, in any language.
                          type: array
                          items:
                            type: string
                        notation:
                          description: Its code in a classification, such as "004.6".
                          type: string
                        broader:
                          description: The labels that it falls under.
                          type: array
                          items:
                            type: string
                        precision:
                          type: number
                        recall:
                          type: number
                        f1:
                          type: number
                        support:
                          description: How many of the papers truly have the label.
                          type: integer
                  total:
                    type: integer
                  next:
                    description: The value of ?after= for the next page, or null on the last.
                    anyOf:
                      - type: integer
                      - type: "null"
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /corpora/{name}/labels:
    put:
      operationId: setLabels
      summary: Set a corpus's labels and their names, from JSON, SKOS, or Annif's TSV
        or CSV
      tags:
        - admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              additionalProperties: false
              type: object
              required:
                - labels
              properties:
                multiLabel:
                  description: By default, whether any paper has more than one label.
                  type: boolean
                labels:
                  minItems: 2
                  description: The labels that papers may have, with their names. No others are
                    allowed.
                  type: array
                  items:
                    additionalProperties: false
                    type: object
                    required:
                      - label
                    properties:
                      label:
                        minLength: 1
                        type: string
                      name:
                        type: string
                      description:
                        maxLength: 2000
                        description: What papers with this label are about. It helps a model that has
                          few examples of the label.
                        type: string
                      names:
                        description: The label's name in each language, by a code such as "de".
                        type: object
                        additionalProperties:
                          type: string
                      synonyms:
                        description: Its other names, in any language.
                        type: array
                        items:
                          type: string
                      notation:
                        description: Its code in a classification, such as "004.6".
                        type: string
                      broader:
                        description: The labels that it falls under.
                        type: array
                        items:
                          type: string
                deprecated:
                  description: Labels that are no longer in use. Papers with such a label get its
                    replacements.
                  type: array
                  items:
                    additionalProperties: false
                    type: object
                    required:
                      - label
                      - replacedBy
                    properties:
                      label:
                        minLength: 1
                        type: string
                      replacedBy:
                        type: array
                        items:
                          type: string
            example:
              labels:
                - label: relevant
                - label: irrelevant
          application/octet-stream:
            schema:
              format: binary
              type: string
          multipart/form-data:
            schema:
              type: object
              required:
                - file
              properties:
                file:
                  format: binary
                  type: string
      parameters:
        - schema:
            type: string
          example: windows-1252
          in: query
          name: encoding
          required: false
          description: The encoding of text that is not UTF-8, if its content type states
            no charset.
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                additionalProperties: false
                type: object
                required:
                  - labels
                properties:
                  multiLabel:
                    description: By default, whether any paper has more than one label.
                    type: boolean
                  labels:
                    minItems: 2
                    description: The labels that papers may have, with their names. No others are
                      allowed.
                    type: array
                    items:
                      additionalProperties: false
                      type: object
                      required:
                        - label
                      properties:
                        label:
                          minLength: 1
                          type: string
                        name:
                          type: string
                        description:
                          maxLength: 2000
                          description: What papers with this label are about. It helps a model that has
                            few examples of the label.
                          type: string
                        names:
                          description: The label's name in each language, by a code such as "de".
                          type: object
                          additionalProperties:
                            type: string
                        synonyms:
                          description: Its other names, in any language.
                          type: array
                          items:
                            type: string
                        notation:
                          description: Its code in a classification, such as "004.6".
                          type: string
                        broader:
                          description: The labels that it falls under.
                          type: array
                          items:
                            type: string
                  deprecated:
                    description: Labels that are no longer in use. Papers with such a label get its
                      replacements.
                    type: array
                    items:
                      additionalProperties: false
                      type: object
                      required:
                        - label
                        - replacedBy
                      properties:
                        label:
                          minLength: 1
                          type: string
                        replacedBy:
                          type: array
                          items:
                            type: string
                  labelCount:
                    description: How many labels the scheme has. Present if it has more than the 500
                      that are listed.
                    type: integer
                  warnings:
                    type: array
                    items:
                      type: object
                      required:
                        - code
                        - message
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                        option:
                          description: The option or setting that would fix the problem.
                          examples:
                            - labelField
                            - maxPdfBytes
                          type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: invalid_corpus
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listCorpusLabels
      summary: Search a corpus's labels, with the number of papers for each
      tags:
        - admin
      parameters:
        - schema:
            maxLength: 500
            type: string
          in: query
          name: q
          required: false
          description: Words, or parts of words, to find in a label or in any of its names.
        - schema:
            minimum: 1
            maximum: 10000
            type: integer
          in: query
          name: limit
          required: false
          description: "how many to list (default: 100)"
        - schema:
            minimum: 0
            type: integer
          in: query
          name: after
          required: false
          description: the "next" of the page before
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - labels
                  - total
                  - next
                properties:
                  labels:
                    type: array
                    items:
                      type: object
                      required:
                        - label
                        - papers
                      properties:
                        label:
                          minLength: 1
                          type: string
                        name:
                          type: string
                        description:
                          maxLength: 2000
                          description: What papers with this label are about. It helps a model that has
                            few examples of the label.
                          type: string
                        names:
                          description: The label's name in each language, by a code such as "de".
                          type: object
                          additionalProperties:
                            type: string
                        synonyms:
                          description: Its other names, in any language.
                          type: array
                          items:
                            type: string
                        notation:
                          description: Its code in a classification, such as "004.6".
                          type: string
                        broader:
                          description: The labels that it falls under.
                          type: array
                          items:
                            type: string
                        papers:
                          type: integer
                  total:
                    type: integer
                  next:
                    description: The value of ?after= for the next page, or null on the last.
                    anyOf:
                      - type: integer
                      - type: "null"
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: unsetLabels
      summary: Allow any label again
      tags:
        - admin
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "204":
          description: Done.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /corpora:
    get:
      operationId: listCorpora
      summary: List the corpora
      tags:
        - admin
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - corpora
                properties:
                  corpora:
                    type: array
                    items:
                      type: object
                      required:
                        - name
                        - papers
                        - unlabelled
                        - createdAt
                      properties:
                        name:
                          type: string
                        papers:
                          type: integer
                        unlabelled:
                          description: How many of the papers have no labels.
                          type: integer
                        createdAt:
                          type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /corpora/{name}:
    get:
      operationId: getCorpus
      summary: A corpus's size and labels
      tags:
        - admin
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: "Each list has up to 500 labels: those with the most papers."
          content:
            application/json:
              schema:
                description: "Each list has up to 500 labels: those with the most papers."
                type: object
                required:
                  - name
                  - papers
                  - unlabelled
                  - createdAt
                  - labelCount
                  - labelCounts
                  - notCounts
                  - scheme
                properties:
                  name:
                    type: string
                  papers:
                    type: integer
                  unlabelled:
                    description: How many of the papers have no labels.
                    type: integer
                  createdAt:
                    type: string
                  labelCount:
                    description: How many labels the scheme has. With no scheme, how many different
                      labels the papers have.
                    type: integer
                  labelCounts:
                    type: object
                    additionalProperties:
                      type: integer
                  notCounts:
                    description: How many papers are known to lack each label.
                    type: object
                    additionalProperties:
                      type: integer
                  scheme:
                    anyOf:
                      - additionalProperties: false
                        examples:
                          - labels:
                              - label: relevant
                              - label: irrelevant
                        type: object
                        required:
                          - labels
                        properties:
                          multiLabel:
                            description: By default, whether any paper has more than one label.
                            type: boolean
                          labels:
                            minItems: 2
                            description: The labels that papers may have, with their names. No others are
                              allowed.
                            type: array
                            items:
                              additionalProperties: false
                              type: object
                              required:
                                - label
                              properties:
                                label:
                                  minLength: 1
                                  type: string
                                name:
                                  type: string
                                description:
                                  maxLength: 2000
                                  description: What papers with this label are about. It helps a model that has
                                    few examples of the label.
                                  type: string
                                names:
                                  description: The label's name in each language, by a code such as "de".
                                  type: object
                                  additionalProperties:
                                    type: string
                                synonyms:
                                  description: Its other names, in any language.
                                  type: array
                                  items:
                                    type: string
                                notation:
                                  description: Its code in a classification, such as "004.6".
                                  type: string
                                broader:
                                  description: The labels that it falls under.
                                  type: array
                                  items:
                                    type: string
                          deprecated:
                            description: Labels that are no longer in use. Papers with such a label get its
                              replacements.
                            type: array
                            items:
                              additionalProperties: false
                              type: object
                              required:
                                - label
                                - replacedBy
                              properties:
                                label:
                                  minLength: 1
                                  type: string
                                replacedBy:
                                  type: array
                                  items:
                                    type: string
                      - type: "null"
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteCorpus
      summary: Delete a corpus, but not the models trained on it
      tags:
        - admin
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "204":
          description: Done.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/projects/{id}/learn:
    post:
      operationId: annif-learn
      summary: Store texts and their subjects as corrections, for the next retraining
      tags:
        - admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              maxItems: 1000
              type: array
              items:
                type: object
                required:
                  - text
                  - subjects
                properties:
                  text:
                    type: string
                  document_id:
                    anyOf:
                      - type: string
                      - type: "null"
                  metadata:
                    type: object
                    properties:
                      title:
                        type: string
                  subjects:
                    minItems: 1
                    type: array
                    items:
                      type: object
                      required:
                        - uri
                      properties:
                        uri:
                          type: string
            example:
              - text: We measure how fast stars form in two hundred dwarf galaxies, from their
                  ultraviolet light.
                subjects:
                  - uri: non-cs
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: id
          required: true
      security:
        - adminToken: []
      responses:
        "204":
          description: Stored. The header Papersift-Warning reports any subjects that were
            left out.
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /corpora/{name}/documents:
    post:
      operationId: importDocuments
      summary: Import papers in any corpus format, creating the corpus
      tags:
        - admin
      requestBody:
        required: true
        content:
          application/x-ndjson:
            schema:
              description: Other fields are kept and not used.
              type: object
              required:
                - labels
              properties:
                id:
                  type:
                    - string
                    - integer
                    - "null"
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The caller's own name for the paper, echoed in the answer.
                title:
                  type:
                    - string
                    - "null"
                abstract:
                  type:
                    - string
                    - "null"
                introduction:
                  type:
                    - string
                    - "null"
                conclusion:
                  type:
                    - string
                    - "null"
                text:
                  type:
                    - string
                    - "null"
                  description: The full text. The other fields win over what is found in it.
                opening:
                  description: The first words after the title, which stand in for a missing
                    abstract.
                  type: string
                structure:
                  description: Counts that describe how a PDF's opening pages are laid out.
                  type: object
                  additionalProperties:
                    type: number
                authors:
                  description: A list of names.
                references:
                  description: A list of the entries of its reference list.
                labels:
                  type: array
                  items:
                    type: string
            example:
              title: Star formation in dwarf galaxies at high redshift
              abstract: We measure how fast stars form in two hundred dwarf galaxies, from
                their ultraviolet light.
              labels:
                - astronomy
          application/octet-stream:
            schema:
              format: binary
              type: string
          multipart/form-data:
            schema:
              type: object
              required:
                - file
              properties:
                file:
                  type: array
                  items:
                    format: binary
                    type: string
      parameters:
        - schema:
            minLength: 1
            type: string
          in: query
          name: labelField
          required: false
          description: the field or column that holds the labels
        - schema:
            minLength: 1
            type: string
          in: query
          name: labelSeparator
          required: false
          description: "the separator between labels in a cell (default: ; and ||)"
        - schema:
            type: string
          in: query
          name: map
          required: false
          description: which columns to use, if their names are not recognised, as in
            title=COL,abstract=COL,id=COL
        - schema:
            minLength: 1
            type: string
          in: query
          name: label
          required: false
          description: the label of every paper, in place of a column or its folder's name
        - schema:
            type: boolean
          in: query
          name: unlabelled
          required: false
          description: keep papers that have no labels
        - schema:
            default: false
            type: boolean
          in: query
          name: ocr
          required: false
          description: read scans with Tesseract
        - schema:
            pattern: ^(script/)?[A-Za-z][A-Za-z0-9_-]{0,39}([+
              ](script/)?[A-Za-z][A-Za-z0-9_-]{0,39}){0,7}$
            title: up to eight of Tesseract's language codes with + between, as in deu or
              chi_sim+eng
            type: string
          in: query
          name: ocrLanguage
          required: false
          description: "read scans in this language: Tesseract's code, as in deu or
            chi_sim+eng"
        - schema:
            type: string
          example: windows-1252
          in: query
          name: encoding
          required: false
          description: The encoding of text that is not UTF-8, if its content type states
            no charset.
        - schema:
            type: boolean
          in: query
          name: dryRun
          required: false
          description: report what would be imported, and store nothing
        - schema:
            type: string
          in: query
          name: revision
          required: false
          description: "the revision that a dry run reported: refuse the import if the
            corpus has changed since"
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
        - schema:
            minLength: 1
            maxLength: 255
            type: string
          in: header
          name: idempotency-key
          required: false
          description: A request that is sent again with the same key is stored once, and
            gets the same answer.
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - importId
                  - added
                  - updated
                  - relabelled
                  - skipped
                  - columns
                  - labelCount
                  - labelCounts
                  - ids
                  - problemCount
                  - problems
                  - warnings
                properties:
                  importId:
                    description: Null for a dry run.
                    anyOf:
                      - type: integer
                      - type: "null"
                  added:
                    type: integer
                  updated:
                    description: Rows for papers that the corpus, or an earlier row, already had.
                    type: integer
                  relabelled:
                    description: Papers that the corpus already had, and whose labels changed.
                    type: integer
                  skipped:
                    type: integer
                  columns:
                    description: Maps each part of a record, such as the title, to the field that it
                      was read from.
                    type: object
                    additionalProperties:
                      type: string
                  preview:
                    description: "For a dry run: the start of its first rows."
                    type: array
                    items:
                      type: object
                      required:
                        - title
                        - abstract
                        - labels
                        - otherFields
                      properties:
                        title:
                          type: string
                        abstract:
                          type: string
                        labels:
                          type: array
                          items:
                            type: string
                        otherFields:
                          type: array
                          items:
                            type: string
                  revision:
                    description: "For a dry run: the revision of the corpus that the report
                      describes."
                    type: string
                  labelCount:
                    description: How many different labels the import gave.
                    type: integer
                  labelCounts:
                    description: How many papers the import gave each label, for the 500 commonest
                      labels.
                    type: object
                    additionalProperties:
                      type: integer
                  ids:
                    description: The ids of the first 100 papers.
                    type: array
                    items:
                      type: string
                  problemCount:
                    type: integer
                  problems:
                    description: The first 100 problems.
                    type: array
                    items:
                      type: object
                      required:
                        - line
                        - reason
                      properties:
                        file:
                          type: string
                        line:
                          type: integer
                        reason:
                          type: string
                        option:
                          description: The option or setting that would fix the problem.
                          examples:
                            - labelField
                            - maxPdfBytes
                          type: string
                  warnings:
                    description: The first 100 of each code, and how many more there are.
                    type: array
                    items:
                      type: object
                      required:
                        - code
                        - message
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                        option:
                          description: The option or setting that would fix the problem.
                          examples:
                            - labelField
                            - maxPdfBytes
                          type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: conflict
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: invalid_corpus
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: exportDocuments
      summary: Export a corpus
      tags:
        - admin
      parameters:
        - schema:
            type: string
            enum:
              - ndjson
              - csv
              - ris
              - bibtex
          in: query
          name: format
          required: false
          description: ndjson (the default), csv, ris or bibtex
        - schema:
            minLength: 1
            type: string
          in: query
          name: rank
          required: false
          description: "a label: the papers likeliest to have it come first, each with a
            score"
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: In NDJSON, one record a line.
          content:
            application/x-ndjson:
              schema:
                description: Other fields are kept and not used.
                examples:
                  - title: Star formation in dwarf galaxies at high redshift
                    abstract: We measure how fast stars form in two hundred dwarf galaxies, from
                      their ultraviolet light.
                    labels:
                      - astronomy
                type: object
                required:
                  - labels
                properties:
                  id:
                    type:
                      - string
                      - integer
                      - "null"
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The caller's own name for the paper, echoed in the answer.
                  title:
                    type:
                      - string
                      - "null"
                  abstract:
                    type:
                      - string
                      - "null"
                  introduction:
                    type:
                      - string
                      - "null"
                  conclusion:
                    type:
                      - string
                      - "null"
                  text:
                    type:
                      - string
                      - "null"
                    description: The full text. The other fields win over what is found in it.
                  opening:
                    description: The first words after the title, which stand in for a missing
                      abstract.
                    type: string
                  structure:
                    description: Counts that describe how a PDF's opening pages are laid out.
                    type: object
                    additionalProperties:
                      type: number
                  authors:
                    description: A list of names.
                  references:
                    description: A list of the entries of its reference list.
                  labels:
                    type: array
                    items:
                      type: string
            text/csv:
              schema:
                type: string
            application/x-research-info-systems:
              schema:
                type: string
            application/x-bibtex:
              schema:
                type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteDocument
      summary: Delete one paper permanently
      tags:
        - admin
      parameters:
        - schema:
            minLength: 1
            type: string
          in: query
          name: id
          required: true
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "204":
          description: Done.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /corpora/{name}/imports:
    get:
      operationId: listImports
      summary: A corpus's imports, newest first
      tags:
        - admin
      parameters:
        - schema:
            minimum: 1
            maximum: 10000
            type: integer
          in: query
          name: limit
          required: false
          description: "how many to list (default: 100)"
        - schema:
            minimum: 0
            type: integer
          in: query
          name: after
          required: false
          description: the "next" of the page before
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - imports
                  - next
                properties:
                  imports:
                    type: array
                    items:
                      type: object
                      required:
                        - importId
                        - createdAt
                        - papers
                      properties:
                        importId:
                          type: integer
                        createdAt:
                          type: string
                        command:
                          examples:
                            - import
                            - dedupe
                            - label
                            - sample
                            - scheme
                            - correction
                          type: string
                        files:
                          description: The names of the first files that the import read.
                          type: array
                          items:
                            type: string
                        papers:
                          description: How many papers the import added or edited.
                          type: integer
                        added:
                          type: integer
                        updated:
                          type: integer
                        relabelled:
                          type: integer
                        skipped:
                          type: integer
                        removed:
                          type: integer
                  next:
                    description: The value of ?after= for the next page, or null on the last.
                    anyOf:
                      - type: integer
                      - type: "null"
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /corpora/{name}/imports/{importId}:
    delete:
      operationId: undoImport
      summary: Undo an import, and restore what it replaced
      tags:
        - admin
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
        - schema:
            minimum: 1
            type: integer
          in: path
          name: importId
          required: true
      security:
        - adminToken: []
      responses:
        "204":
          description: Done.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: conflict
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /corpora/{name}/decisions:
    post:
      operationId: decide
      summary: Give papers labels that override every import. Either all decisions are
        stored or none is
      tags:
        - admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              additionalProperties: false
              type: object
              required:
                - decisions
              properties:
                decisions:
                  minItems: 1
                  maxItems: 5000
                  type: array
                  items:
                    additionalProperties: false
                    type: object
                    required:
                      - id
                    properties:
                      id:
                        type:
                          - string
                          - integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The paper's id.
                      labels:
                        description: All of the paper's labels. An empty list makes it unlabelled.
                        type: array
                        items:
                          type: string
                      not:
                        minItems: 1
                        description: Labels that the paper lacks. Other labels are not affected.
                        type: array
                        items:
                          type: string
                      note:
                        type:
                          - string
                          - "null"
            example:
              decisions:
                - id: paper-1
                  labels:
                    - relevant
                - id: paper-2
                  not:
                    - relevant
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
        - schema:
            minLength: 1
            maxLength: 255
            type: string
          in: header
          name: idempotency-key
          required: false
          description: A request that is sent again with the same key is stored once, and
            gets the same answer.
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - decisions
                properties:
                  decisions:
                    type: array
                    items:
                      type: object
                      required:
                        - decisionId
                        - labels
                        - not
                        - id
                        - note
                        - createdAt
                        - follows
                      properties:
                        decisionId:
                          type: integer
                        labels:
                          description: Empty for a decision that only rules labels out.
                          type: array
                          items:
                            type: string
                        not:
                          description: The labels that the paper lacks.
                          type: array
                          items:
                            type: string
                        id:
                          description: The paper's id.
                          type: string
                        note:
                          anyOf:
                            - type: string
                            - type: "null"
                        createdAt:
                          type: string
                        follows:
                          description: The latest decision that the paper had before this one.
                          anyOf:
                            - type: object
                              required:
                                - decisionId
                                - labels
                                - not
                              properties:
                                decisionId:
                                  type: integer
                                labels:
                                  description: Empty for a decision that only rules labels out.
                                  type: array
                                  items:
                                    type: string
                                not:
                                  description: The labels that the paper lacks.
                                  type: array
                                  items:
                                    type: string
                            - type: "null"
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: conflict
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listDecisions
      summary: A corpus's decisions, newest first
      tags:
        - admin
      parameters:
        - schema:
            minimum: 1
            maximum: 10000
            type: integer
          in: query
          name: limit
          required: false
          description: "how many to list (default: 100)"
        - schema:
            minimum: 0
            type: integer
          in: query
          name: after
          required: false
          description: the "next" of the page before
        - schema:
            type: string
          in: query
          name: id
          required: false
          description: Only the decisions on the paper with this id.
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - decisions
                  - next
                properties:
                  decisions:
                    type: array
                    items:
                      type: object
                      required:
                        - decisionId
                        - labels
                        - not
                        - id
                        - note
                        - createdAt
                        - title
                      properties:
                        decisionId:
                          type: integer
                        labels:
                          description: Empty for a decision that only rules labels out.
                          type: array
                          items:
                            type: string
                        not:
                          description: The labels that the paper lacks.
                          type: array
                          items:
                            type: string
                        id:
                          description: The paper's id.
                          type: string
                        note:
                          anyOf:
                            - type: string
                            - type: "null"
                        createdAt:
                          type: string
                        title:
                          description: The paper's title. Null if the import of its text has been undone.
                          anyOf:
                            - type: string
                            - type: "null"
                  next:
                    description: The value of ?after= for the next page, or null on the last.
                    anyOf:
                      - type: integer
                      - type: "null"
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /models/{name}/corrections:
    post:
      operationId: correctModel
      summary: "Correct a model: store a paper with its right labels in the model's
        corpora"
      tags:
        - admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              description: A paper, and the labels that it should or should not have.
              type: object
              properties:
                id:
                  type:
                    - string
                    - integer
                    - "null"
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The caller's own name for the paper, echoed in the answer.
                title:
                  type:
                    - string
                    - "null"
                abstract:
                  type:
                    - string
                    - "null"
                introduction:
                  type:
                    - string
                    - "null"
                conclusion:
                  type:
                    - string
                    - "null"
                text:
                  type:
                    - string
                    - "null"
                  description: The full text. The other fields win over what is found in it.
                opening:
                  description: The first words after the title, which stand in for a missing
                    abstract.
                  type: string
                structure:
                  description: Counts that describe how a PDF's opening pages are laid out.
                  type: object
                  additionalProperties:
                    type: number
                authors:
                  description: A list of names.
                references:
                  description: A list of the entries of its reference list.
                labels:
                  description: All of the paper's labels. An empty list makes it unlabelled.
                  type: array
                  items:
                    type: string
                not:
                  minItems: 1
                  description: Labels that the paper lacks. Other labels are not affected.
                  type: array
                  items:
                    type: string
                note:
                  type:
                    - string
                    - "null"
            example:
              title: Star formation in dwarf galaxies at high redshift
              abstract: We measure how fast stars form in two hundred dwarf galaxies, from
                their ultraviolet light.
              labels:
                - non-cs
          multipart/form-data:
            schema:
              type: object
              required:
                - file
              properties:
                file:
                  format: binary
                  type: string
          application/pdf:
            schema:
              format: binary
              type: string
          text/plain:
            schema:
              type: string
      parameters:
        - schema:
            minLength: 1
            type: string
          in: query
          name: label
          required: false
          description: "When the body is a paper's file: its labels, separated by
            semicolons."
        - schema:
            default: false
            type: boolean
          in: query
          name: ocr
          required: false
          description: read scans with Tesseract
        - schema:
            pattern: ^(script/)?[A-Za-z][A-Za-z0-9_-]{0,39}([+
              ](script/)?[A-Za-z][A-Za-z0-9_-]{0,39}){0,7}$
            title: up to eight of Tesseract's language codes with + between, as in deu or
              chi_sim+eng
            type: string
          in: query
          name: ocrLanguage
          required: false
          description: "read scans in this language: Tesseract's code, as in deu or
            chi_sim+eng"
        - schema:
            type: string
          example: windows-1252
          in: query
          name: encoding
          required: false
          description: The encoding of text that is not UTF-8, if its content type states
            no charset.
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - decisions
                  - importId
                properties:
                  decisions:
                    description: One for each copy of the paper in the model's corpora.
                    type: array
                    items:
                      type: object
                      required:
                        - corpus
                        - decisionId
                        - labels
                        - not
                        - id
                        - note
                        - createdAt
                        - follows
                      properties:
                        corpus:
                          type: string
                        decisionId:
                          type: integer
                        labels:
                          description: Empty for a decision that only rules labels out.
                          type: array
                          items:
                            type: string
                        not:
                          description: The labels that the paper lacks.
                          type: array
                          items:
                            type: string
                        id:
                          description: The paper's id.
                          type: string
                        note:
                          anyOf:
                            - type: string
                            - type: "null"
                        createdAt:
                          type: string
                        follows:
                          description: The latest decision that the paper had before this one.
                          anyOf:
                            - type: object
                              required:
                                - decisionId
                                - labels
                                - not
                              properties:
                                decisionId:
                                  type: integer
                                labels:
                                  description: Empty for a decision that only rules labels out.
                                  type: array
                                  items:
                                    type: string
                                not:
                                  description: The labels that the paper lacks.
                                  type: array
                                  items:
                                    type: string
                            - type: "null"
                  importId:
                    description: If no corpus had the paper, the import that added it to the corpus
                      of the model's name. Otherwise null.
                    anyOf:
                      - type: integer
                      - type: "null"
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: unsupported_type
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: pdf_encrypted, pdf_damaged, pdf_no_text, pdf_timeout, pdf_too_complex
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy, not_ready
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /corpora/{name}/decisions/{decisionId}:
    delete:
      operationId: undoDecision
      summary: Undo a decision
      tags:
        - admin
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
        - schema:
            minimum: 1
            type: integer
          in: path
          name: decisionId
          required: true
      security:
        - adminToken: []
      responses:
        "204":
          description: Done.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /corpora/{name}/papers:
    get:
      operationId: listPapers
      summary: Search and list a corpus's papers
      tags:
        - admin
      parameters:
        - schema:
            maxLength: 2000
            type: string
          in: query
          name: q
          required: false
          description: words anywhere in a paper or its record; also "a phrase", prefix*,
            AND, OR, NOT, -word and brackets
        - schema:
            maxLength: 2000
            type: string
          in: query
          name: label
          required: false
          description: only papers with this label
        - schema:
            type: boolean
          in: query
          name: unlabelled
          required: false
          description: only papers with no labels
        - schema:
            maxLength: 2000
            type: string
          in: query
          name: id
          required: false
          description: only the paper with this id
        - schema:
            maxLength: 2000
            type: string
          in: query
          name: like
          required: false
          description: "the id of a paper: the most alike come first"
        - schema:
            maxLength: 2000
            type: string
          in: query
          name: cites
          required: false
          description: "the id of a paper: only those that cite it"
        - schema:
            maxLength: 2000
            type: string
          in: query
          name: citedBy
          required: false
          description: "the id of a paper: only those that it cites"
        - schema:
            minimum: 1
            maximum: 10000
            type: integer
          in: query
          name: limit
          required: false
          description: "how many to list (default: 100)"
        - schema:
            minimum: 0
            type: integer
          in: query
          name: after
          required: false
          description: the "next" of the page before
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - papers
                  - total
                  - next
                properties:
                  papers:
                    type: array
                    items:
                      type: object
                      required:
                        - id
                        - title
                        - abstract
                        - authors
                        - doi
                        - labels
                        - not
                        - note
                        - snippet
                      properties:
                        id:
                          type: string
                        title:
                          anyOf:
                            - type: string
                            - type: "null"
                        abstract:
                          description: The abstract, or the start of the text if there is none.
                          anyOf:
                            - type: string
                            - type: "null"
                        authors:
                          type: array
                          items:
                            type: string
                        doi:
                          anyOf:
                            - type: string
                            - type: "null"
                        labels:
                          type: array
                          items:
                            type: string
                        not:
                          description: The labels that it is known to lack.
                          type: array
                          items:
                            type: string
                        note:
                          description: The note of the paper's latest decision.
                          anyOf:
                            - type: string
                            - type: "null"
                        labelNames:
                          description: The display names of the labels that are listed with it, where the
                            scheme gives them.
                          type: object
                          additionalProperties:
                            type: string
                        snippet:
                          description: The words around the match. Null without a search.
                          anyOf:
                            - type: string
                            - type: "null"
                  total:
                    type: integer
                  next:
                    description: The value of ?after= for the next page, or null on the last.
                    anyOf:
                      - type: integer
                      - type: "null"
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /corpora/{name}/next:
    get:
      operationId: nextPapers
      summary: The unlabelled papers to read next, and the progress so far
      tags:
        - admin
      parameters:
        - schema:
            maxLength: 2000
            type: string
          in: query
          name: label
          required: false
          description: the label to look for; without it, the papers that would teach a
            model most
        - schema:
            maxLength: 2000
            type: string
          in: query
          name: q
          required: false
          description: words to start from, until a paper with the label is found
        - schema:
            minimum: 0.01
            maximum: 1
            type: number
          in: query
          name: recall
          required: false
          description: "the share of the label's papers that must be found (default: 0.95)"
        - schema:
            minimum: 1
            maximum: 10000
            type: integer
          in: query
          name: limit
          required: false
          description: "how many to list (default: 10)"
        - schema:
            minimum: 0
            type: integer
          in: query
          name: after
          required: false
          description: the "next" of the page before
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - papers
                  - progress
                  - curve
                  - warnings
                  - next
                properties:
                  papers:
                    type: array
                    items:
                      type: object
                      required:
                        - id
                        - title
                        - abstract
                        - authors
                        - doi
                        - labels
                        - not
                        - note
                        - score
                        - suggested
                        - duplicates
                        - explanation
                      properties:
                        id:
                          type: string
                        title:
                          anyOf:
                            - type: string
                            - type: "null"
                        abstract:
                          description: The abstract, or the start of the text if there is none.
                          anyOf:
                            - type: string
                            - type: "null"
                        authors:
                          type: array
                          items:
                            type: string
                        doi:
                          anyOf:
                            - type: string
                            - type: "null"
                        labels:
                          type: array
                          items:
                            type: string
                        not:
                          description: The labels that it is known to lack.
                          type: array
                          items:
                            type: string
                        note:
                          description: The note of the paper's latest decision.
                          anyOf:
                            - type: string
                            - type: "null"
                        labelNames:
                          description: The display names of the labels that are listed with it, where the
                            scheme gives them.
                          type: object
                          additionalProperties:
                            type: string
                        score:
                          description: From 0 to 1. It orders the papers, and is not a probability.
                          type: number
                        suggested:
                          description: The labels that the other papers suggest, best first.
                          type: array
                          items:
                            type: string
                        duplicates:
                          description: The ids of its copies, which are never offered.
                          type: array
                          items:
                            type: string
                        explanation:
                          type: object
                          required:
                            - for
                            - against
                          properties:
                            for:
                              type: array
                              items:
                                type: object
                                required:
                                  - text
                                  - weight
                                properties:
                                  text:
                                    type: string
                                  weight:
                                    description: What the term adds to the log-odds or, in a subject index, to the
                                      paper's similarity to the label.
                                    type: number
                            against:
                              type: array
                              items:
                                type: object
                                required:
                                  - text
                                  - weight
                                properties:
                                  text:
                                    type: string
                                  weight:
                                    description: What the term adds to the log-odds or, in a subject index, to the
                                      paper's similarity to the label.
                                    type: number
                            neighbours:
                              description: "For a subject index: the most similar papers that have the label."
                              type: array
                              items:
                                type: object
                                required:
                                  - id
                                  - title
                                  - similarity
                                properties:
                                  id:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  title:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  similarity:
                                    type: number
                  progress:
                    description: The copies of a paper count as one.
                    type: object
                    required:
                      - labelled
                      - found
                      - unlabelled
                      - pValue
                      - mayStop
                    properties:
                      labelled:
                        type: integer
                      found:
                        description: How many papers have the label. If no label was asked for, this,
                          pValue and mayStop are null.
                        anyOf:
                          - type: integer
                          - type: "null"
                      unlabelled:
                        type: integer
                      pValue:
                        description: The p-value of the hypothesis that the wanted recall has not been
                          reached.
                        anyOf:
                          - type: number
                          - type: "null"
                      mayStop:
                        description: Whether that hypothesis is rejected at 95% confidence.
                        anyOf:
                          - type: boolean
                          - type: "null"
                  curve:
                    description: The progress so far, for a plot.
                    type: array
                    items:
                      type: object
                      required:
                        - labelled
                        - found
                      properties:
                        labelled:
                          type: integer
                        found:
                          type: integer
                  warnings:
                    type: array
                    items:
                      type: object
                      required:
                        - code
                        - message
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                        option:
                          description: The option or setting that would fix the problem.
                          examples:
                            - labelField
                            - maxPdfBytes
                          type: string
                  next:
                    description: The value of ?after= for the next page, or null on the last.
                    anyOf:
                      - type: integer
                      - type: "null"
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /corpora/{name}/doubts:
    get:
      operationId: listDoubts
      summary: The papers whose labels look wrong, likeliest first
      tags:
        - admin
      parameters:
        - schema:
            minimum: 1
            maximum: 10000
            type: integer
          in: query
          name: limit
          required: false
          description: "how many to list (default: 100)"
        - schema:
            minimum: 0
            type: integer
          in: query
          name: after
          required: false
          description: the "next" of the page before
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - papers
                  - total
                  - next
                properties:
                  papers:
                    type: array
                    items:
                      type: object
                      required:
                        - id
                        - title
                        - abstract
                        - authors
                        - doi
                        - labels
                        - not
                        - note
                        - score
                        - suggested
                      properties:
                        id:
                          type: string
                        title:
                          anyOf:
                            - type: string
                            - type: "null"
                        abstract:
                          description: The abstract, or the start of the text if there is none.
                          anyOf:
                            - type: string
                            - type: "null"
                        authors:
                          type: array
                          items:
                            type: string
                        doi:
                          anyOf:
                            - type: string
                            - type: "null"
                        labels:
                          type: array
                          items:
                            type: string
                        not:
                          description: The labels that it is known to lack.
                          type: array
                          items:
                            type: string
                        note:
                          description: The note of the paper's latest decision.
                          anyOf:
                            - type: string
                            - type: "null"
                        labelNames:
                          description: The display names of the labels that are listed with it, where the
                            scheme gives them.
                          type: object
                          additionalProperties:
                            type: string
                        score:
                          description: From 0 to 1. It orders the papers, and is not a probability.
                          type: number
                        suggested:
                          description: The labels that the other papers suggest, best first.
                          type: array
                          items:
                            type: string
                  total:
                    type: integer
                  next:
                    description: The value of ?after= for the next page, or null on the last.
                    anyOf:
                      - type: integer
                      - type: "null"
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /corpora/{name}/sorted:
    get:
      operationId: listSorted
      summary: A corpus's papers under the labels that a model gives them
      tags:
        - admin
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: query
          name: model
          required: false
          description: "the model that sorts them (default: the corpus's name)"
        - schema:
            maxLength: 2000
            type: string
          in: query
          name: label
          required: false
          description: only the papers under this label
        - schema:
            type: boolean
          in: query
          name: unsorted
          required: false
          description: only the papers under no label
        - schema:
            minimum: 1
            maximum: 10000
            type: integer
          in: query
          name: limit
          required: false
          description: "how many to list (default: 100)"
        - schema:
            minimum: 0
            type: integer
          in: query
          name: after
          required: false
          description: the "next" of the page before
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - model
                  - labels
                  - unsorted
                  - papers
                  - total
                  - next
                properties:
                  model:
                    description: The version that sorted them.
                    type: string
                  labels:
                    type: array
                    items:
                      type: object
                      required:
                        - label
                        - name
                        - papers
                      properties:
                        label:
                          type: string
                        name:
                          type: string
                        names:
                          description: The label's name in each language, by a code such as "de".
                          type: object
                          additionalProperties:
                            type: string
                        synonyms:
                          description: Its other names, in any language.
                          type: array
                          items:
                            type: string
                        notation:
                          description: Its code in a classification, such as "004.6".
                          type: string
                        broader:
                          description: The labels that it falls under.
                          type: array
                          items:
                            type: string
                        papers:
                          type: integer
                  unsorted:
                    description: How many papers are under no label.
                    type: integer
                  papers:
                    description: A labelled paper is listed under its labels. An unlabelled paper is
                      listed under its suggested labels, except any that it is
                      known to lack. The most confident predictions come first.
                    type: array
                    items:
                      type: object
                      required:
                        - id
                        - title
                        - abstract
                        - authors
                        - doi
                        - labels
                        - not
                        - note
                        - suggested
                        - probability
                      properties:
                        id:
                          type: string
                        title:
                          anyOf:
                            - type: string
                            - type: "null"
                        abstract:
                          description: The abstract, or the start of the text if there is none.
                          anyOf:
                            - type: string
                            - type: "null"
                        authors:
                          type: array
                          items:
                            type: string
                        doi:
                          anyOf:
                            - type: string
                            - type: "null"
                        labels:
                          type: array
                          items:
                            type: string
                        not:
                          description: The labels that it is known to lack.
                          type: array
                          items:
                            type: string
                        note:
                          description: The note of the paper's latest decision.
                          anyOf:
                            - type: string
                            - type: "null"
                        labelNames:
                          description: The display names of the labels that are listed with it, where the
                            scheme gives them.
                          type: object
                          additionalProperties:
                            type: string
                        suggested:
                          description: The labels that the model gives it, best first.
                          type: array
                          items:
                            type: string
                        probability:
                          description: The probability of the first suggested label.
                          anyOf:
                            - type: number
                            - type: "null"
                  total:
                    type: integer
                  next:
                    description: The value of ?after= for the next page, or null on the last.
                    anyOf:
                      - type: integer
                      - type: "null"
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: invalid_model
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /models/{name}/compare:
    get:
      operationId: compareVersions
      summary: Two versions on the same papers
      tags:
        - admin
      parameters:
        - schema:
            pattern: ^[1-9]\d{0,8},[1-9]\d{0,8}$
            title: two version numbers, as in 1,2
            type: string
          in: query
          name: versions
          required: false
          description: "two numbers, as in 1,2 (default: the active version and the newest
            other)"
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: query
          name: corpus
          required: false
          description: "the corpus to compare on (default: the corpora that the versions
            learned from)"
        - schema:
            minimum: 1
            maximum: 10000
            type: integer
          in: query
          name: limit
          required: false
          description: "how many to list (default: 100)"
        - schema:
            minimum: 0
            type: integer
          in: query
          name: after
          required: false
          description: the "next" of the page before
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - versions
                  - papers
                  - compared
                  - total
                  - next
                  - warnings
                properties:
                  versions:
                    type: array
                    items:
                      type: object
                      required:
                        - version
                        - metrics
                        - labels
                      properties:
                        version:
                          type: integer
                        metrics:
                          type: object
                          required:
                            - papers
                            - top1
                            - exactMatch
                            - microF1
                            - macroF1
                          properties:
                            papers:
                              description: How many papers the figures were measured on.
                              type: integer
                            top1:
                              description: The share of papers whose likeliest label is right.
                              type: number
                            exactMatch:
                              type: number
                            microF1:
                              type: number
                            macroF1:
                              description: The mean F1 of the labels that at least one paper truly has.
                              type: number
                            ndcgAt5:
                              description: The nDCG of a subject index's five likeliest labels.
                              type: number
                            precisionAt5:
                              type: number
                            f1At5:
                              type: number
                        labels:
                          type: array
                          items:
                            type: object
                            required:
                              - label
                              - precision
                              - recall
                              - f1
                              - support
                            properties:
                              label:
                                type: string
                              precision:
                                type: number
                              recall:
                                type: number
                              f1:
                                type: number
                              support:
                                description: How many of the papers truly have the label.
                                type: integer
                  papers:
                    description: The papers on which the versions differ.
                    type: array
                    items:
                      type: object
                      required:
                        - corpus
                        - id
                        - title
                        - labels
                        - answers
                      properties:
                        corpus:
                          type: string
                        id:
                          type: string
                        title:
                          anyOf:
                            - type: string
                            - type: "null"
                        labels:
                          type: array
                          items:
                            type: string
                        answers:
                          description: The labels that each version gives, in the order of "versions".
                          type: array
                          items:
                            type: array
                            items:
                              type: string
                  compared:
                    type: integer
                  total:
                    description: How many papers the versions differ on.
                    type: integer
                  next:
                    description: The value of ?after= for the next page, or null on the last.
                    anyOf:
                      - type: integer
                      - type: "null"
                  warnings:
                    type: array
                    items:
                      type: object
                      required:
                        - code
                        - message
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                        option:
                          description: The option or setting that would fix the problem.
                          examples:
                            - labelField
                            - maxPdfBytes
                          type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: no_corpus
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: invalid_model
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /retrain:
    post:
      operationId: retrain
      summary: Train new versions from stored corpora
      tags:
        - admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              additionalProperties: false
              type: object
              properties:
                model:
                  pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
                  title: up to 64 small letters, digits, hyphens and underscores, beginning with a
                    letter or a digit
                  type: string
                  description: By default the corpus's name. With neither, every model that has a
                    corpus of its name.
                corpus:
                  pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
                  title: up to 64 small letters, digits, hyphens and underscores, beginning with a
                    letter or a digit
                  type: string
                  description: By default the model's name.
                recipe:
                  type:
                    - string
                    - object
                  description: One of auto, subject-index, logistic, mnb-unigram, mnb-bigram,
                    bernoulli, sentence2vec-lr, sentence2vec-mnb, ml-knn,
                    binary-relevance, back-off, or a recipe. By default the
                    active version's, or else auto.
                from:
                  type: string
                  enum:
                    - base
                    - scratch
                  description: base adds the corpus to a version as corrections. It is the default
                    for a shipped or imported model, and for the corpus of a
                    model's name where the model learned from another. scratch
                    learns from the corpus alone.
                activate:
                  type: string
                  enum:
                    - if-better
                    - always
                    - never
                  default: if-better
            example:
              model: topics
      security:
        - adminToken: []
      responses:
        "202":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - id
                  - kind
                  - state
                  - progress
                  - createdAt
                properties:
                  id:
                    type: string
                  kind:
                    examples:
                      - retrain
                      - classify
                    type: string
                  state:
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - failed
                      - cancelled
                  progress:
                    minimum: 0
                    maximum: 1
                    type: number
                  createdAt:
                    type: string
                  result:
                    anyOf:
                      - type: object
                        required:
                          - models
                        properties:
                          models:
                            type: array
                            items:
                              type: object
                              required:
                                - model
                                - version
                                - previousVersion
                                - activated
                                - reason
                                - metrics
                                - unlabelled
                              properties:
                                model:
                                  type: string
                                version:
                                  type: integer
                                previousVersion:
                                  description: The version that was active before.
                                  anyOf:
                                    - type: integer
                                    - type: "null"
                                activated:
                                  type: boolean
                                reason:
                                  type: string
                                metrics:
                                  description: Null if there were too few labelled papers to evaluate the version.
                                  anyOf:
                                    - type: object
                                      required:
                                        - papers
                                        - top1
                                        - exactMatch
                                        - microF1
                                        - macroF1
                                      properties:
                                        papers:
                                          description: How many papers the figures were measured on.
                                          type: integer
                                        top1:
                                          description: The share of papers whose likeliest label is right.
                                          type: number
                                        exactMatch:
                                          type: number
                                        microF1:
                                          type: number
                                        macroF1:
                                          description: The mean F1 of the labels that at least one paper truly has.
                                          type: number
                                        ndcgAt5:
                                          description: The nDCG of a subject index's five likeliest labels.
                                          type: number
                                        precisionAt5:
                                          type: number
                                        f1At5:
                                          type: number
                                    - type: "null"
                                taughtBy:
                                  description: How many of those papers had labels, and how many had none.
                                  type: object
                                  required:
                                    - labelled
                                    - unlabelled
                                  properties:
                                    labelled:
                                      type: integer
                                    unlabelled:
                                      type: integer
                                weakestLabel:
                                  description: The label with the lowest F1.
                                  anyOf:
                                    - type: object
                                      required:
                                        - label
                                        - precision
                                        - recall
                                        - f1
                                        - support
                                      properties:
                                        label:
                                          type: string
                                        precision:
                                          type: number
                                        recall:
                                          type: number
                                        f1:
                                          type: number
                                        support:
                                          description: How many of the papers truly have the label.
                                          type: integer
                                    - type: "null"
                                unlabelled:
                                  description: How many papers were skipped for having no labels.
                                  type: integer
                                warnings:
                                  type: array
                                  items:
                                    type: object
                                    required:
                                      - code
                                      - message
                                    properties:
                                      code:
                                        type: string
                                      message:
                                        type: string
                                      option:
                                        description: The option or setting that would fix the problem.
                                        examples:
                                          - labelField
                                          - maxPdfBytes
                                        type: string
                      - type: object
                        required:
                          - papers
                          - errors
                        properties:
                          papers:
                            description: How many results there are.
                            type: integer
                          errors:
                            description: How many of the results are errors.
                            type: integer
                  error:
                    type: object
                    required:
                      - code
                      - detail
                    properties:
                      code:
                        type: string
                      detail:
                        type: string
                      option:
                        description: The option or setting that would fix the problem.
                        examples:
                          - labelField
                          - maxPdfBytes
                        type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: no_corpus
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: invalid_recipe
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /jobs:
    get:
      operationId: listJobs
      summary: The latest jobs, newest first
      tags:
        - admin
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - jobs
                properties:
                  jobs:
                    type: array
                    items:
                      type: object
                      required:
                        - id
                        - kind
                        - state
                        - progress
                        - createdAt
                      properties:
                        id:
                          type: string
                        kind:
                          examples:
                            - retrain
                            - classify
                          type: string
                        state:
                          type: string
                          enum:
                            - queued
                            - running
                            - succeeded
                            - failed
                            - cancelled
                        progress:
                          minimum: 0
                          maximum: 1
                          type: number
                        createdAt:
                          type: string
                        result:
                          anyOf:
                            - type: object
                              required:
                                - models
                              properties:
                                models:
                                  type: array
                                  items:
                                    type: object
                                    required:
                                      - model
                                      - version
                                      - previousVersion
                                      - activated
                                      - reason
                                      - metrics
                                      - unlabelled
                                    properties:
                                      model:
                                        type: string
                                      version:
                                        type: integer
                                      previousVersion:
                                        description: The version that was active before.
                                        anyOf:
                                          - type: integer
                                          - type: "null"
                                      activated:
                                        type: boolean
                                      reason:
                                        type: string
                                      metrics:
                                        description: Null if there were too few labelled papers to evaluate the version.
                                        anyOf:
                                          - type: object
                                            required:
                                              - papers
                                              - top1
                                              - exactMatch
                                              - microF1
                                              - macroF1
                                            properties:
                                              papers:
                                                description: How many papers the figures were measured on.
                                                type: integer
                                              top1:
                                                description: The share of papers whose likeliest label is right.
                                                type: number
                                              exactMatch:
                                                type: number
                                              microF1:
                                                type: number
                                              macroF1:
                                                description: The mean F1 of the labels that at least one paper truly has.
                                                type: number
                                              ndcgAt5:
                                                description: The nDCG of a subject index's five likeliest labels.
                                                type: number
                                              precisionAt5:
                                                type: number
                                              f1At5:
                                                type: number
                                          - type: "null"
                                      taughtBy:
                                        description: How many of those papers had labels, and how many had none.
                                        type: object
                                        required:
                                          - labelled
                                          - unlabelled
                                        properties:
                                          labelled:
                                            type: integer
                                          unlabelled:
                                            type: integer
                                      weakestLabel:
                                        description: The label with the lowest F1.
                                        anyOf:
                                          - type: object
                                            required:
                                              - label
                                              - precision
                                              - recall
                                              - f1
                                              - support
                                            properties:
                                              label:
                                                type: string
                                              precision:
                                                type: number
                                              recall:
                                                type: number
                                              f1:
                                                type: number
                                              support:
                                                description: How many of the papers truly have the label.
                                                type: integer
                                          - type: "null"
                                      unlabelled:
                                        description: How many papers were skipped for having no labels.
                                        type: integer
                                      warnings:
                                        type: array
                                        items:
                                          type: object
                                          required:
                                            - code
                                            - message
                                          properties:
                                            code:
                                              type: string
                                            message:
                                              type: string
                                            option:
                                              description: The option or setting that would fix the problem.
                                              examples:
                                                - labelField
                                                - maxPdfBytes
                                              type: string
                            - type: object
                              required:
                                - papers
                                - errors
                              properties:
                                papers:
                                  description: How many results there are.
                                  type: integer
                                errors:
                                  description: How many of the results are errors.
                                  type: integer
                        error:
                          type: object
                          required:
                            - code
                            - detail
                          properties:
                            code:
                              type: string
                            detail:
                              type: string
                            option:
                              description: The option or setting that would fix the problem.
                              examples:
                                - labelField
                                - maxPdfBytes
                              type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /jobs/{id}:
    get:
      operationId: getJob
      summary: A job's progress and result
      tags:
        - admin
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - id
                  - kind
                  - state
                  - progress
                  - createdAt
                properties:
                  id:
                    type: string
                  kind:
                    examples:
                      - retrain
                      - classify
                    type: string
                  state:
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - failed
                      - cancelled
                  progress:
                    minimum: 0
                    maximum: 1
                    type: number
                  createdAt:
                    type: string
                  result:
                    anyOf:
                      - type: object
                        required:
                          - models
                        properties:
                          models:
                            type: array
                            items:
                              type: object
                              required:
                                - model
                                - version
                                - previousVersion
                                - activated
                                - reason
                                - metrics
                                - unlabelled
                              properties:
                                model:
                                  type: string
                                version:
                                  type: integer
                                previousVersion:
                                  description: The version that was active before.
                                  anyOf:
                                    - type: integer
                                    - type: "null"
                                activated:
                                  type: boolean
                                reason:
                                  type: string
                                metrics:
                                  description: Null if there were too few labelled papers to evaluate the version.
                                  anyOf:
                                    - type: object
                                      required:
                                        - papers
                                        - top1
                                        - exactMatch
                                        - microF1
                                        - macroF1
                                      properties:
                                        papers:
                                          description: How many papers the figures were measured on.
                                          type: integer
                                        top1:
                                          description: The share of papers whose likeliest label is right.
                                          type: number
                                        exactMatch:
                                          type: number
                                        microF1:
                                          type: number
                                        macroF1:
                                          description: The mean F1 of the labels that at least one paper truly has.
                                          type: number
                                        ndcgAt5:
                                          description: The nDCG of a subject index's five likeliest labels.
                                          type: number
                                        precisionAt5:
                                          type: number
                                        f1At5:
                                          type: number
                                    - type: "null"
                                taughtBy:
                                  description: How many of those papers had labels, and how many had none.
                                  type: object
                                  required:
                                    - labelled
                                    - unlabelled
                                  properties:
                                    labelled:
                                      type: integer
                                    unlabelled:
                                      type: integer
                                weakestLabel:
                                  description: The label with the lowest F1.
                                  anyOf:
                                    - type: object
                                      required:
                                        - label
                                        - precision
                                        - recall
                                        - f1
                                        - support
                                      properties:
                                        label:
                                          type: string
                                        precision:
                                          type: number
                                        recall:
                                          type: number
                                        f1:
                                          type: number
                                        support:
                                          description: How many of the papers truly have the label.
                                          type: integer
                                    - type: "null"
                                unlabelled:
                                  description: How many papers were skipped for having no labels.
                                  type: integer
                                warnings:
                                  type: array
                                  items:
                                    type: object
                                    required:
                                      - code
                                      - message
                                    properties:
                                      code:
                                        type: string
                                      message:
                                        type: string
                                      option:
                                        description: The option or setting that would fix the problem.
                                        examples:
                                          - labelField
                                          - maxPdfBytes
                                        type: string
                      - type: object
                        required:
                          - papers
                          - errors
                        properties:
                          papers:
                            description: How many results there are.
                            type: integer
                          errors:
                            description: How many of the results are errors.
                            type: integer
                  error:
                    type: object
                    required:
                      - code
                      - detail
                    properties:
                      code:
                        type: string
                      detail:
                        type: string
                      option:
                        description: The option or setting that would fix the problem.
                        examples:
                          - labelField
                          - maxPdfBytes
                        type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: cancelJob
      summary: Cancel a job
      tags:
        - admin
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - id
                  - kind
                  - state
                  - progress
                  - createdAt
                properties:
                  id:
                    type: string
                  kind:
                    examples:
                      - retrain
                      - classify
                    type: string
                  state:
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - failed
                      - cancelled
                  progress:
                    minimum: 0
                    maximum: 1
                    type: number
                  createdAt:
                    type: string
                  result:
                    anyOf:
                      - type: object
                        required:
                          - models
                        properties:
                          models:
                            type: array
                            items:
                              type: object
                              required:
                                - model
                                - version
                                - previousVersion
                                - activated
                                - reason
                                - metrics
                                - unlabelled
                              properties:
                                model:
                                  type: string
                                version:
                                  type: integer
                                previousVersion:
                                  description: The version that was active before.
                                  anyOf:
                                    - type: integer
                                    - type: "null"
                                activated:
                                  type: boolean
                                reason:
                                  type: string
                                metrics:
                                  description: Null if there were too few labelled papers to evaluate the version.
                                  anyOf:
                                    - type: object
                                      required:
                                        - papers
                                        - top1
                                        - exactMatch
                                        - microF1
                                        - macroF1
                                      properties:
                                        papers:
                                          description: How many papers the figures were measured on.
                                          type: integer
                                        top1:
                                          description: The share of papers whose likeliest label is right.
                                          type: number
                                        exactMatch:
                                          type: number
                                        microF1:
                                          type: number
                                        macroF1:
                                          description: The mean F1 of the labels that at least one paper truly has.
                                          type: number
                                        ndcgAt5:
                                          description: The nDCG of a subject index's five likeliest labels.
                                          type: number
                                        precisionAt5:
                                          type: number
                                        f1At5:
                                          type: number
                                    - type: "null"
                                taughtBy:
                                  description: How many of those papers had labels, and how many had none.
                                  type: object
                                  required:
                                    - labelled
                                    - unlabelled
                                  properties:
                                    labelled:
                                      type: integer
                                    unlabelled:
                                      type: integer
                                weakestLabel:
                                  description: The label with the lowest F1.
                                  anyOf:
                                    - type: object
                                      required:
                                        - label
                                        - precision
                                        - recall
                                        - f1
                                        - support
                                      properties:
                                        label:
                                          type: string
                                        precision:
                                          type: number
                                        recall:
                                          type: number
                                        f1:
                                          type: number
                                        support:
                                          description: How many of the papers truly have the label.
                                          type: integer
                                    - type: "null"
                                unlabelled:
                                  description: How many papers were skipped for having no labels.
                                  type: integer
                                warnings:
                                  type: array
                                  items:
                                    type: object
                                    required:
                                      - code
                                      - message
                                    properties:
                                      code:
                                        type: string
                                      message:
                                        type: string
                                      option:
                                        description: The option or setting that would fix the problem.
                                        examples:
                                          - labelField
                                          - maxPdfBytes
                                        type: string
                      - type: object
                        required:
                          - papers
                          - errors
                        properties:
                          papers:
                            description: How many results there are.
                            type: integer
                          errors:
                            description: How many of the results are errors.
                            type: integer
                  error:
                    type: object
                    required:
                      - code
                      - detail
                    properties:
                      code:
                        type: string
                      detail:
                        type: string
                      option:
                        description: The option or setting that would fix the problem.
                        examples:
                          - labelField
                          - maxPdfBytes
                        type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: conflict
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /jobs/classify:
    post:
      operationId: classifyInBulk
      summary: Classify many papers in the background
      tags:
        - admin
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
                - file
              properties:
                file:
                  type: array
                  items:
                    format: binary
                    type: string
          application/x-ndjson:
            schema:
              description: Other fields are ignored, and null counts as absent.
              type: object
              properties:
                id:
                  type:
                    - string
                    - integer
                    - "null"
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The caller's own name for the paper, echoed in the answer.
                title:
                  type:
                    - string
                    - "null"
                abstract:
                  type:
                    - string
                    - "null"
                introduction:
                  type:
                    - string
                    - "null"
                conclusion:
                  type:
                    - string
                    - "null"
                text:
                  type:
                    - string
                    - "null"
                  description: The full text. The other fields win over what is found in it.
            example:
              title: Star formation in dwarf galaxies at high redshift
              abstract: We measure how fast stars form in two hundred dwarf galaxies, from
                their ultraviolet light.
      parameters:
        - schema:
            pattern: ^([a-z0-9][a-z0-9_-]{0,63}(@[0-9]{1,9})?(,[a-z0-9][a-z0-9_-]{0,63}(@[0-9]{1,9})?)*)?$
            title: names of models with commas between, as in fields,arxiv@1
            type: string
          in: query
          name: models
          required: false
          description: The category models, separated by commas.
        - schema:
            default: false
            type: boolean
          in: query
          name: explain
          required: false
          description: Adds the words that most influenced each verdict. For a user's
            model, this needs the admin token.
        - schema:
            default: false
            type: boolean
          in: query
          name: full
          required: false
          description: Adds the sections' text and citations, the references, the
            captions, the footnotes and the tables.
        - schema:
            default: false
            type: boolean
          in: query
          name: blocks
          required: false
          description: Adds the blocks and the sizes of the pages to the full record.
        - schema:
            default: false
            type: boolean
          in: query
          name: ocr
          required: false
          description: read scans with Tesseract
        - schema:
            pattern: ^(script/)?[A-Za-z][A-Za-z0-9_-]{0,39}([+
              ](script/)?[A-Za-z][A-Za-z0-9_-]{0,39}){0,7}$
            title: up to eight of Tesseract's language codes with + between, as in deu or
              chi_sim+eng
            type: string
          in: query
          name: ocrLanguage
          required: false
          description: "read scans in this language: Tesseract's code, as in deu or
            chi_sim+eng"
        - schema:
            type: string
          example: windows-1252
          in: query
          name: encoding
          required: false
          description: The encoding of text that is not UTF-8, if its content type states
            no charset.
      security:
        - adminToken: []
      responses:
        "202":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - id
                  - kind
                  - state
                  - progress
                  - createdAt
                properties:
                  id:
                    type: string
                  kind:
                    examples:
                      - retrain
                      - classify
                    type: string
                  state:
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - failed
                      - cancelled
                  progress:
                    minimum: 0
                    maximum: 1
                    type: number
                  createdAt:
                    type: string
                  result:
                    anyOf:
                      - type: object
                        required:
                          - models
                        properties:
                          models:
                            type: array
                            items:
                              type: object
                              required:
                                - model
                                - version
                                - previousVersion
                                - activated
                                - reason
                                - metrics
                                - unlabelled
                              properties:
                                model:
                                  type: string
                                version:
                                  type: integer
                                previousVersion:
                                  description: The version that was active before.
                                  anyOf:
                                    - type: integer
                                    - type: "null"
                                activated:
                                  type: boolean
                                reason:
                                  type: string
                                metrics:
                                  description: Null if there were too few labelled papers to evaluate the version.
                                  anyOf:
                                    - type: object
                                      required:
                                        - papers
                                        - top1
                                        - exactMatch
                                        - microF1
                                        - macroF1
                                      properties:
                                        papers:
                                          description: How many papers the figures were measured on.
                                          type: integer
                                        top1:
                                          description: The share of papers whose likeliest label is right.
                                          type: number
                                        exactMatch:
                                          type: number
                                        microF1:
                                          type: number
                                        macroF1:
                                          description: The mean F1 of the labels that at least one paper truly has.
                                          type: number
                                        ndcgAt5:
                                          description: The nDCG of a subject index's five likeliest labels.
                                          type: number
                                        precisionAt5:
                                          type: number
                                        f1At5:
                                          type: number
                                    - type: "null"
                                taughtBy:
                                  description: How many of those papers had labels, and how many had none.
                                  type: object
                                  required:
                                    - labelled
                                    - unlabelled
                                  properties:
                                    labelled:
                                      type: integer
                                    unlabelled:
                                      type: integer
                                weakestLabel:
                                  description: The label with the lowest F1.
                                  anyOf:
                                    - type: object
                                      required:
                                        - label
                                        - precision
                                        - recall
                                        - f1
                                        - support
                                      properties:
                                        label:
                                          type: string
                                        precision:
                                          type: number
                                        recall:
                                          type: number
                                        f1:
                                          type: number
                                        support:
                                          description: How many of the papers truly have the label.
                                          type: integer
                                    - type: "null"
                                unlabelled:
                                  description: How many papers were skipped for having no labels.
                                  type: integer
                                warnings:
                                  type: array
                                  items:
                                    type: object
                                    required:
                                      - code
                                      - message
                                    properties:
                                      code:
                                        type: string
                                      message:
                                        type: string
                                      option:
                                        description: The option or setting that would fix the problem.
                                        examples:
                                          - labelField
                                          - maxPdfBytes
                                        type: string
                      - type: object
                        required:
                          - papers
                          - errors
                        properties:
                          papers:
                            description: How many results there are.
                            type: integer
                          errors:
                            description: How many of the results are errors.
                            type: integer
                  error:
                    type: object
                    required:
                      - code
                      - detail
                    properties:
                      code:
                        type: string
                      detail:
                        type: string
                      option:
                        description: The option or setting that would fix the problem.
                        examples:
                          - labelField
                          - maxPdfBytes
                        type: string
        "400":
          description: invalid_request, empty_document
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /jobs/{id}/results:
    get:
      operationId: getResults
      summary: A bulk job's results so far, in the order of its papers
      tags:
        - admin
      parameters:
        - schema:
            minimum: 0
            default: 0
            type: integer
          in: query
          name: after
          required: false
          description: How many results to skip, because they have been read already.
        - schema:
            type: string
          in: path
          name: id
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: One result a line.
          content:
            application/x-ndjson:
              schema:
                anyOf:
                  - type: object
                    required:
                      - title
                      - authors
                      - abstract
                      - keywords
                      - authorDetails
                      - identifiers
                      - publication
                      - translations
                      - confidence
                      - pages
                      - language
                      - isResearchPaper
                      - researchPaperProbability
                      - isCs
                      - csProbability
                      - categories
                      - keyphrases
                      - subtopics
                      - sections
                      - models
                      - warnings
                    properties:
                      title:
                        anyOf:
                          - type: string
                          - type: "null"
                      authors:
                        type: array
                        items:
                          type: string
                      abstract:
                        anyOf:
                          - type: string
                          - type: "null"
                      keywords:
                        description: The keywords that the authors gave.
                        type: array
                        items:
                          type: string
                      authorDetails:
                        description: In the order of the authors.
                        type: array
                        items:
                          type: object
                          required:
                            - name
                            - given
                            - family
                            - affiliations
                            - email
                            - orcid
                          properties:
                            name:
                              type: string
                            given:
                              anyOf:
                                - type: string
                                - type: "null"
                            family:
                              type: string
                            affiliations:
                              type: array
                              items:
                                type: string
                            email:
                              anyOf:
                                - type: string
                                - type: "null"
                            orcid:
                              anyOf:
                                - type: string
                                - type: "null"
                      identifiers:
                        type: object
                        required:
                          - doi
                          - arxiv
                        properties:
                          doi:
                            anyOf:
                              - type: string
                              - type: "null"
                          arxiv:
                            anyOf:
                              - type: string
                              - type: "null"
                      publication:
                        type: object
                        required:
                          - venue
                          - year
                          - volume
                          - issue
                          - pages
                        properties:
                          venue:
                            anyOf:
                              - type: string
                              - type: "null"
                          year:
                            anyOf:
                              - type: integer
                              - type: "null"
                          volume:
                            anyOf:
                              - type: string
                              - type: "null"
                          issue:
                            anyOf:
                              - type: string
                              - type: "null"
                          pages:
                            anyOf:
                              - type: string
                              - type: "null"
                      translations:
                        description: The title and the abstract in other languages, where the paper
                          prints them.
                        type: array
                        items:
                          type: object
                          required:
                            - language
                            - title
                            - abstract
                          properties:
                            language:
                              anyOf:
                                - type: string
                                - type: "null"
                            title:
                              anyOf:
                                - type: string
                                - type: "null"
                            abstract:
                              anyOf:
                                - type: string
                                - type: "null"
                      confidence:
                        description: For each value read from a PDF, the probability that it is entirely
                          correct. The others are null.
                        type: object
                        required:
                          - title
                          - authors
                          - abstract
                          - year
                          - venue
                          - volume
                          - pages
                          - doi
                          - references
                        properties:
                          title:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          authors:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          abstract:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          year:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          venue:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          volume:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          pages:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          doi:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                          references:
                            anyOf:
                              - minimum: 0
                                maximum: 1
                                type: number
                              - type: "null"
                      pages:
                        anyOf:
                          - type: integer
                          - type: "null"
                      language:
                        description: A BCP 47 tag.
                        anyOf:
                          - type: string
                          - type: "null"
                      isResearchPaper:
                        description: Null for input that has no layout.
                        anyOf:
                          - type: boolean
                          - type: "null"
                      researchPaperProbability:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      isCs:
                        description: Null when the model abstains. A warning says why.
                        anyOf:
                          - type: boolean
                          - type: "null"
                      csProbability:
                        anyOf:
                          - minimum: 0
                            maximum: 1
                            type: number
                          - type: "null"
                      categories:
                        description: The labels that each model assigned, by the model's name.
                        type: object
                        additionalProperties:
                          type: array
                          items:
                            type: object
                            required:
                              - label
                              - name
                              - probability
                            properties:
                              label:
                                type: string
                              name:
                                type: string
                              probability:
                                minimum: 0
                                maximum: 1
                                type: number
                              notation:
                                description: Its code in a classification, such as "004.6".
                                type: string
                      keyphrases:
                        description: Best first.
                        type: array
                        items:
                          type: object
                          required:
                            - phrase
                            - score
                          properties:
                            phrase:
                              type: string
                            score:
                              type: number
                      subtopics:
                        type: array
                        items:
                          type: string
                      sections:
                        type: array
                        items:
                          type: object
                          required:
                            - number
                            - heading
                            - level
                            - role
                            - page
                          properties:
                            number:
                              description: 'As the paper writes it: "2.1", "IV", "A".'
                              anyOf:
                                - type: string
                                - type: "null"
                            heading:
                              description: Without its number. Empty for text before the first heading.
                              type: string
                            level:
                              minimum: 1
                              type: integer
                            role:
                              type: string
                              enum:
                                - introduction
                                - related-work
                                - method
                                - results
                                - discussion
                                - conclusion
                                - acknowledgements
                                - appendix
                                - other
                            text:
                              description: The text up to the next heading of any level. A blank line
                                separates paragraphs.
                              type: string
                            page:
                              description: Null for input that has no pages.
                              anyOf:
                                - minimum: 1
                                  type: integer
                                - type: "null"
                            citations:
                              type: array
                              items:
                                type: object
                                required:
                                  - start
                                  - end
                                  - references
                                properties:
                                  start:
                                    description: The citation's offset in the section's text, in UTF-16 code units.
                                    type: integer
                                  end:
                                    type: integer
                                  references:
                                    description: Indexes into the references, from 0.
                                    type: array
                                    items:
                                      type: integer
                      references:
                        type: array
                        items:
                          type: string
                      parsedReferences:
                        description: One for each of the references.
                        type: array
                        items:
                          type: object
                          required:
                            - text
                            - authors
                            - editors
                            - title
                            - venue
                            - year
                            - volume
                            - issue
                            - pages
                            - publisher
                            - place
                            - doi
                            - arxiv
                            - url
                          properties:
                            text:
                              type: string
                            authors:
                              type: array
                              items:
                                description: An organisation has only a family name.
                                type: object
                                required:
                                  - given
                                  - family
                                properties:
                                  given:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  family:
                                    type: string
                            editors:
                              type: array
                              items:
                                description: An organisation has only a family name.
                                type: object
                                required:
                                  - given
                                  - family
                                properties:
                                  given:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  family:
                                    type: string
                            title:
                              anyOf:
                                - type: string
                                - type: "null"
                            venue:
                              anyOf:
                                - type: string
                                - type: "null"
                            year:
                              anyOf:
                                - type: integer
                                - type: "null"
                            volume:
                              anyOf:
                                - type: string
                                - type: "null"
                            issue:
                              anyOf:
                                - type: string
                                - type: "null"
                            pages:
                              anyOf:
                                - type: string
                                - type: "null"
                            publisher:
                              anyOf:
                                - type: string
                                - type: "null"
                            place:
                              anyOf:
                                - type: string
                                - type: "null"
                            doi:
                              anyOf:
                                - type: string
                                - type: "null"
                            arxiv:
                              anyOf:
                                - type: string
                                - type: "null"
                            url:
                              anyOf:
                                - type: string
                                - type: "null"
                      captions:
                        type: array
                        items:
                          type: object
                          required:
                            - kind
                            - number
                            - text
                            - page
                          properties:
                            kind:
                              anyOf:
                                - type: string
                                  enum:
                                    - figure
                                - type: string
                                  enum:
                                    - table
                            number:
                              anyOf:
                                - type: string
                                - type: "null"
                            text:
                              description: The caption without its label, such as "Figure 1."
                              type: string
                            page:
                              anyOf:
                                - minimum: 1
                                  type: integer
                                - type: "null"
                      footnotes:
                        type: array
                        items:
                          type: object
                          required:
                            - text
                            - page
                          properties:
                            text:
                              type: string
                            page:
                              anyOf:
                                - minimum: 1
                                  type: integer
                                - type: "null"
                      tables:
                        type: array
                        items:
                          type: object
                          required:
                            - number
                            - caption
                            - rows
                            - headerRows
                            - notes
                            - page
                          properties:
                            number:
                              anyOf:
                                - type: string
                                - type: "null"
                            caption:
                              description: The caption without its label, such as "Table 1."
                              anyOf:
                                - type: string
                                - type: "null"
                            rows:
                              description: All rows have the same length. A merged cell has its text in its
                                first position, and "" in the others.
                              type: array
                              items:
                                type: array
                                items:
                                  type: string
                            headerRows:
                              minimum: 0
                              description: How many of the first rows are its header.
                              type: integer
                            notes:
                              type: array
                              items:
                                type: string
                            page:
                              description: The page on which it starts.
                              anyOf:
                                - minimum: 1
                                  type: integer
                                - type: "null"
                      blocks:
                        description: "With ?blocks=true: the body, in reading order."
                        type: array
                        items:
                          type: object
                          required:
                            - type
                            - text
                            - section
                            - boxes
                          properties:
                            type:
                              type: string
                              enum:
                                - heading
                                - paragraph
                                - list-item
                                - quote
                                - formula
                                - code
                                - table
                                - figure
                                - caption
                                - footnote
                                - reference
                                - note
                            text:
                              description: A heading, a caption and an item of a list keep their numbers. A
                                formula and code keep their lines. A table has a
                                line for each row, with tabs between its cells.
                              type: string
                            section:
                              description: An index into the sections. Null before the first section, and for
                                a reference.
                              anyOf:
                                - minimum: 0
                                  type: integer
                                - type: "null"
                            boxes:
                              description: One box for each column that the block is in. Empty unless the
                                input is a PDF.
                              type: array
                              items:
                                description: In points from the top left of the upright page.
                                type: object
                                required:
                                  - page
                                  - x
                                  - y
                                  - width
                                  - height
                                properties:
                                  page:
                                    minimum: 1
                                    type: integer
                                  x:
                                    type: number
                                  y:
                                    type: number
                                  width:
                                    type: number
                                  height:
                                    type: number
                            number:
                              description: The number of a formula or a reference, or the mark of a footnote,
                                if it has one.
                              type: string
                            table:
                              description: "For a table and its notes: an index into the tables."
                              type: integer
                            caption:
                              description: "For a caption, and its figure or table: an index into the
                                captions."
                              type: integer
                            reference:
                              description: "For a reference: an index into the references."
                              type: integer
                      pageSizes:
                        description: "With ?blocks=true: the sizes of a PDF's pages, in points."
                        type: array
                        items:
                          type: object
                          required:
                            - width
                            - height
                          properties:
                            width:
                              type: number
                            height:
                              type: number
                      explanation:
                        description: "With ?explain=true: for each model, the words for and against its
                          label (`cs`, `paper` or the likeliest one)."
                        type: object
                        additionalProperties:
                          type: object
                          required:
                            - for
                            - against
                          properties:
                            for:
                              type: array
                              items:
                                type: object
                                required:
                                  - text
                                  - weight
                                properties:
                                  text:
                                    type: string
                                  weight:
                                    description: What the term adds to the log-odds or, in a subject index, to the
                                      paper's similarity to the label.
                                    type: number
                            against:
                              type: array
                              items:
                                type: object
                                required:
                                  - text
                                  - weight
                                properties:
                                  text:
                                    type: string
                                  weight:
                                    description: What the term adds to the log-odds or, in a subject index, to the
                                      paper's similarity to the label.
                                    type: number
                            neighbours:
                              description: "For a subject index: the most similar papers that have the label."
                              type: array
                              items:
                                type: object
                                required:
                                  - id
                                  - title
                                  - similarity
                                properties:
                                  id:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  title:
                                    anyOf:
                                      - type: string
                                      - type: "null"
                                  similarity:
                                    type: number
                      models:
                        description: The version that answered, by the model's name.
                        type: object
                        additionalProperties:
                          type: string
                      id:
                        type:
                          - string
                          - integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The caller's own name for the paper, echoed in the answer.
                      warnings:
                        type: array
                        items:
                          type: object
                          required:
                            - code
                            - message
                          properties:
                            code:
                              type: string
                            message:
                              type: string
                            option:
                              description: The option or setting that would fix the problem.
                              examples:
                                - labelField
                                - maxPdfBytes
                              type: string
                      file:
                        type: string
                      line:
                        type: integer
                  - type: object
                    required:
                      - error
                    properties:
                      line:
                        type: integer
                      id:
                        type:
                          - string
                          - integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The caller's own name for the paper, echoed in the answer.
                      error:
                        type: object
                        required:
                          - code
                          - detail
                        properties:
                          code:
                            type: string
                          detail:
                            type: string
                          option:
                            description: The option or setting that would fix the problem.
                            examples:
                              - labelField
                              - maxPdfBytes
                            type: string
                      file:
                        type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /models/{name}/activate:
    post:
      operationId: activateVersion
      summary: Activate a version, to switch to it or to roll back
      tags:
        - admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              additionalProperties: false
              type: object
              required:
                - version
              properties:
                version:
                  minimum: 1
                  type: integer
            example:
              version: 1
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - name
                  - activeVersion
                  - model
                  - modelDigest
                  - versions
                properties:
                  name:
                    type: string
                  activeVersion:
                    type: integer
                  model:
                    description: The active version, as answers name it.
                    type: string
                  modelDigest:
                    type: string
                  versions:
                    type: array
                    items:
                      type: object
                      required:
                        - version
                        - active
                        - origin
                        - parent
                        - digest
                        - createdAt
                        - papers
                        - metrics
                      properties:
                        version:
                          type: integer
                        active:
                          type: boolean
                        origin:
                          type: string
                          enum:
                            - shipped
                            - trained
                            - imported
                        parent:
                          description: The version that was active when this one was trained.
                          anyOf:
                            - type: integer
                            - type: "null"
                        digest:
                          type: string
                        createdAt:
                          description: When the version was added to this data folder.
                          type: string
                        papers:
                          description: How many papers it was trained on.
                          type: integer
                        metrics:
                          description: Null if there were too few labelled papers to evaluate the version.
                          anyOf:
                            - type: object
                              required:
                                - papers
                                - top1
                                - exactMatch
                                - microF1
                                - macroF1
                              properties:
                                papers:
                                  description: How many papers the figures were measured on.
                                  type: integer
                                top1:
                                  description: The share of papers whose likeliest label is right.
                                  type: number
                                exactMatch:
                                  type: number
                                microF1:
                                  type: number
                                macroF1:
                                  description: The mean F1 of the labels that at least one paper truly has.
                                  type: number
                                ndcgAt5:
                                  description: The nDCG of a subject index's five likeliest labels.
                                  type: number
                                precisionAt5:
                                  type: number
                                f1At5:
                                  type: number
                            - type: "null"
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: invalid_model
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /models/{name}/versions/{version}/file:
    get:
      operationId: exportVersion
      summary: Export a version
      tags:
        - admin
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
        - schema:
            minimum: 1
            type: integer
          in: path
          name: version
          required: true
      security:
        - adminToken: []
      responses:
        "200":
          description: The model file.
          content:
            application/vnd.sqlite3:
              schema:
                format: binary
                type: string
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /models/{name}/versions:
    post:
      operationId: importVersion
      summary: Import a model file as a version, which is inactive unless it is the
        model's first
      tags:
        - admin
      requestBody:
        required: true
        content:
          application/vnd.sqlite3:
            schema:
              format: binary
              type: string
          multipart/form-data:
            schema:
              type: object
              required:
                - file
              properties:
                file:
                  format: binary
                  type: string
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
      security:
        - adminToken: []
      responses:
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - model
                  - version
                  - digest
                  - active
                properties:
                  model:
                    type: string
                  version:
                    type: integer
                  digest:
                    type: string
                  active:
                    type: boolean
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "408":
          description: request_timeout
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: too_large
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: invalid_model, newer_format
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /models/{name}/versions/{version}:
    delete:
      operationId: deleteVersion
      summary: Delete an inactive version
      tags:
        - admin
      parameters:
        - schema:
            pattern: ^[a-z0-9][a-z0-9_-]{0,63}$
            title: up to 64 small letters, digits, hyphens and underscores, beginning with a
              letter or a digit
            type: string
          in: path
          name: name
          required: true
        - schema:
            minimum: 1
            type: integer
          in: path
          name: version
          required: true
      security:
        - adminToken: []
      responses:
        "204":
          description: Done.
        "400":
          description: invalid_request
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: unauthorized
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: not_found
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: conflict
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: busy
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "507":
          description: storage_full
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
tags:
  - name: papers
  - name: models
  - name: peers
  - name: admin
  - name: service
