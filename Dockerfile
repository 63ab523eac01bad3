FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=development
RUN CGO_ENABLED=0 go build -trimpath -tags nodynamic -ldflags "-s -w -X main.release=$VERSION" -o /out/meno ./cmd/meno && mkdir -m 700 /out/data

FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/meno /usr/local/bin/meno
COPY --from=build --chown=nonroot:nonroot /out/data /data
COPY LICENSE THIRD-PARTY-NOTICES.md /usr/share/doc/meno/
ENV MENO_ADDR=0.0.0.0:6366 MENO_DATA=/data
WORKDIR /data
VOLUME /data
EXPOSE 6366
ENTRYPOINT ["meno"]
