# Meno with PostgreSQL and S3. Put two long passwords of letters and digits in .env, as POSTGRES_PASSWORD and S3_PASSWORD.
name: meno

services:
  meno:
    build: .
    restart: unless-stopped
    stop_grace_period: 45s
    # Only this machine can reach it. docs/deployment.md says how to put a proxy in front.
    ports: ["127.0.0.1:6366:6366"]
    env_file: .env
    environment:
      MENO_ADDR: 0.0.0.0:6366
      MENO_DATA: /data
      MENO_DATABASE_URL: postgres://meno:${POSTGRES_PASSWORD:?set it in .env}@postgres/meno?sslmode=disable
      MENO_FILES_BUCKET: s3://meno
      MENO_S3_URL: http://s3:9000
      MENO_S3_ACCESS_KEY: meno
      MENO_S3_SECRET_KEY: ${S3_PASSWORD:?set it in .env}
    volumes: [cache:/data]
    depends_on:
      postgres: { condition: service_healthy }
      s3: { condition: service_started }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: meno
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=meno]
      interval: 2s
      retries: 30

  s3:
    image: quay.io/minio/minio:RELEASE.2025-09-07T16-13-09Z
    restart: unless-stopped
    # MinIO takes a folder that is there at its start for a bucket.
    entrypoint: [sh, -c, mkdir -p /data/meno && exec minio server /data]
    environment:
      MINIO_ROOT_USER: meno
      MINIO_ROOT_PASSWORD: ${S3_PASSWORD:?set it in .env}
      MINIO_BROWSER: "off"
      MINIO_UPDATE: "off"
    volumes: [files:/data]

volumes:
  cache:
  database:
  files:
