services:
  db:
    image: postgres:17
    environment:
      POSTGRES_USER: kennel
      POSTGRES_PASSWORD: ${DB_PASSWORD:-biscuit}
    ports: ["5433:5432"]
    healthcheck:
      test: pg_isready -h localhost
