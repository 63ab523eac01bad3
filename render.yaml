# One Meno on Render, with SQLite and its files on a disk.
services:
  - type: web
    name: meno
    runtime: docker
    plan: starter
    healthCheckPath: /healthz
    disk: { name: data, mountPath: /data, sizeGB: 5 }
    envVars:
      - { key: PORT, value: "6366" }
      # The service's own https:// address.
      - { key: MENO_PUBLIC_URL, sync: false }
      # Render's proxies reach a service from its private network.
      - { key: MENO_TRUSTED_PROXIES, value: 10.0.0.0/8 }
