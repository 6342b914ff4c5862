# Copy this file to profiles.yml, beside it. It is the one place that says where the warehouse is.
quad:
  target: private
  outputs:
    # The project's own server, which `quad` starts when it is needed. The host is the folder
    # of its socket; a socket's path must be short and absolute, hence the second spelling.
    # That one also serves when this file is in ~/.dbt.
    private:
      type: postgres
      host: >-
        {% set here = flags.PROFILES_DIR -%}
        {% set fits = here.startswith('/') and here | length < 75 and not here.endswith('/.dbt') -%}
        {{ here if fits else '/proc/self/cwd' }}/.quad/postgres
      port: 5432
      user: quad
      password: ""
      dbname: quad
      schema: staging
      threads: 4

    # Any other PostgreSQL 15 or later: fill this in and set `target: server` above.
    # The user needs CREATEROLE and should own the database. It need not be a superuser.
    server:
      type: postgres
      host: warehouse.example.edu
      port: 5432
      user: quad
      password: "{{ env_var('DBT_ENV_SECRET_PASSWORD') }}"
      dbname: quad
      schema: staging
      sslmode: verify-full
      sslrootcert: /etc/ssl/certs/ca-certificates.crt
      threads: 4

    # An analyst's own, for `quad dev` and `quad diff`: see docs/developing.md. The user and the
    # schema are both the login that `quad users analyst add` made.
    dev:
      type: postgres
      host: warehouse.example.edu
      port: 5432
      user: dev_alice
      password: "{{ env_var('DBT_ENV_SECRET_PASSWORD', '') }}"
      dbname: quad
      schema: dev_alice
      sslmode: verify-full
      sslrootcert: /etc/ssl/certs/ca-certificates.crt
      threads: 4
