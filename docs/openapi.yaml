openapi: 3.0.3
info:
  title: UidKit
  description: Unique IDs over HTTP. No reply may be cached.
  version: "1"
security:
  - {}
  - token: []
paths:
  /v1/ids/{name}:
    parameters:
      - $ref: "#/components/parameters/name"
      - $ref: "#/components/parameters/format"
      - name: count
        in: query
        schema: {type: integer, minimum: 1, maximum: 100000, default: 1}
      - name: key
        in: query
        description: The series, for a serial whose pattern has a key; or a whole number, for a layout with shard bits.
        schema: {type: string, pattern: "^[A-Za-z0-9_-]{1,40}$"}
    get:
      operationId: getIds
      summary: Issues IDs.
      responses: &issued
        "200":
          description: New IDs, one a line unless JSON is asked for.
          content:
            text/plain:
              schema: {type: string}
            application/json:
              schema: {$ref: "#/components/schemas/Ids"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: postIds
      summary: Issues IDs, by a method that no cache or client repeats on its own.
      responses: *issued
  /v1/ids/{name}/{id}:
    parameters:
      - $ref: "#/components/parameters/name"
      - $ref: "#/components/parameters/format"
      - name: id
        in: path
        required: true
        schema: {type: string}
    get:
      operationId: getParts
      summary: Takes an ID apart.
      responses:
        "200":
          description: The parts that the generator's type has.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Parts"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/generators:
    get:
      operationId: getGenerators
      summary: Gives each generator's status.
      responses:
        "200":
          description: The generators, then the Leaf rows that are in use.
          content:
            application/json:
              schema:
                type: object
                required: [generators]
                properties:
                  generators:
                    type: array
                    items: {$ref: "#/components/schemas/Generator"}
        default: {$ref: "#/components/responses/Problem"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    name:
      name: name
      in: path
      required: true
      schema: {type: string}
    format:
      name: format
      in: query
      description: How a 64-bit ID is written.
      schema: {type: string, enum: [decimal, base32, base62, public], default: decimal}
  responses:
    Problem:
      description: 400 for a bad request, 401 for a missing token, 404 for an unknown generator, 503 with Retry-After when no ID can be issued.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
  schemas:
    Ids:
      type: object
      required: [ids]
      properties:
        ids:
          type: array
          items: {type: string}
    Parts:
      type: object
      required: [id]
      properties:
        id: {type: string}
        time: {type: string, format: date-time}
        datacenter: {type: integer, format: int64}
        worker: {type: integer, format: int64}
        sequence: {type: integer, format: int64}
        period: {type: string, description: The local time at which a serial's period begins.}
        number: {type: string}
        key: {type: string}
        version: {type: integer}
        shard: {type: integer, format: int64}
        warning: {type: string, description: Why the value may not be an ID of this generator.}
    Generator:
      type: object
      required: [name, type, started]
      properties:
        name: {type: string}
        type: {type: string, enum: [cached, snowflake, segment, counter, serial, uuid]}
        started: {type: boolean}
        canIssue: {type: boolean}
        problem: {type: string}
        issued: {type: integer, format: int64}
        waits: {type: integer, format: int64}
        failedStoreCalls: {type: integer, format: int64}
        recoveries: {type: integer, format: int64}
        idsInHand: {type: integer, format: int64}
        idsLeft: {type: string}
        workersHeld: {type: integer}
        reservedSeconds: {type: integer, format: int64}
        lifetimeDays: {type: integer, format: int64}
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
