// PM2 reads this file to keep Ebbing running. See docs/hosting.md.
module.exports = {
  apps: [
    {
      name: "ebbing",
      cwd: __dirname,
      script: "dist/main.js",
      args: "serve",
      // Discord resets the token of a bot that logs in 1,000 times a day, which this pace cannot reach.
      restart_delay: 90_000,
      // The bot takes up to ten seconds to finish the replies that are under way.
      kill_timeout: 20_000,
    },
  ],
};
