services:
  ebbing:
    build: .
    env_file: .env
    # These win over .env, where another path would lie outside the volume and loopback could not be published.
    environment:
      DATABASE_PATH: /data/ebbing.db
      METRICS_HOST: 0.0.0.0
    volumes:
      - ebbing:/data
    restart: unless-stopped
    # The bot takes up to ten seconds to finish the replies that are under way.
    stop_grace_period: 20s
    logging:
      driver: local

volumes:
  ebbing:
