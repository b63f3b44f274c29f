//! The arguments by which a trainer and its workers find each other.
//!
//! A URL may hold a login, so clap is never asked to check or show these values. Tokens and
//! passwords have no flags, since other users can read a process's arguments.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, bail};
use crownhead_cluster::Cluster;

#[derive(clap::Args)]
#[command(next_help_heading = "Self-play on other machines")]
pub struct ClusterArgs {
    /// The NATS server, as nats://HOST:PORT or tls://HOST:PORT [default: $NATS_URL]. A login
    /// goes in $NATS_TOKEN, or in $NATS_USER and $NATS_PASSWORD
    #[arg(long, value_name = "URL", requires = "run")]
    nats: Option<String>,
    /// The name that the trainer and its workers share
    #[arg(long, value_name = "NAME")]
    run: Option<String>,
    /// A credentials file to log in with [default: $NATS_CREDS]
    #[arg(long, value_name = "FILE", requires = "run")]
    nats_creds: Option<PathBuf>,
    /// The certificates to trust, in place of the system's [default: $NATS_CA]
    #[arg(long, value_name = "FILE", requires = "run")]
    nats_ca: Option<PathBuf>,
    /// A certificate to show the server [default: $NATS_CERT]
    #[arg(long, value_name = "FILE", requires = "run")]
    nats_cert: Option<PathBuf>,
    /// Its private key [default: $NATS_KEY]
    #[arg(long, value_name = "FILE", requires = "run")]
    nats_key: Option<PathBuf>,
    /// Log in even to another machine that has no TLS. Anyone on the network can read that login
    #[arg(long, requires = "run")]
    nats_unencrypted: bool,
}

impl ClusterArgs {
    /// The cluster to join. Without `--run` there is none, whatever the environment holds.
    pub fn cluster(&self) -> anyhow::Result<Option<Cluster>> {
        let Some(run) = &self.run else { return Ok(None) };
        let url = self.nats.clone().or_else(|| env_var("NATS_URL"));
        let url = url.context("--run needs a server: give --nats URL, or set NATS_URL")?;
        let mut cluster = Cluster::new(&url, run)?;
        if let Some(token) = env_var("NATS_TOKEN") {
            cluster = cluster.with_token(&token);
        }
        if let Some(user) = env_var("NATS_USER") {
            cluster = cluster.with_user(&user, &env_var("NATS_PASSWORD").unwrap_or_default());
        }
        if self.nats_unencrypted {
            cluster = cluster.with_unencrypted_login();
        }
        let file = |flag: &Option<PathBuf>, name| flag.clone().or(env_var(name).map(Into::into));
        if let Some(credentials) = file(&self.nats_creds, "NATS_CREDS") {
            cluster = cluster.with_credentials(credentials);
        }
        if let Some(authority) = file(&self.nats_ca, "NATS_CA") {
            cluster = cluster.with_authority(authority);
        }
        match (file(&self.nats_cert, "NATS_CERT"), file(&self.nats_key, "NATS_KEY")) {
            (Some(certificate), Some(key)) => Ok(Some(cluster.with_certificate(certificate, key))),
            (None, None) => Ok(Some(cluster)),
            _ => bail!("a certificate and its key go together: give --nats-cert and --nats-key"),
        }
    }
}

/// An environment variable, unless it is empty. A value that came from a file may end in a line
/// break, which is dropped.
fn env_var(name: &str) -> Option<String> {
    let value = env::var_os(name)?.to_string_lossy().trim_end_matches(['\r', '\n']).to_owned();
    Some(value).filter(|value| !value.is_empty())
}

/// Refuses a URL with a login anywhere but after `--nats`, since an error message would quote it.
pub fn refuse_stray_url(words: &[OsString]) -> anyhow::Result<()> {
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy().to_lowercase()).collect();
    let is_stray = |[before, word]: &[String; 2]| {
        let has_login = word.contains('@') && (word.contains("nats://") || word.contains("tls://"));
        has_login && before != "--nats" && !word.starts_with("--nats=")
    };
    if words.array_windows().any(is_stray) {
        bail!("a NATS URL goes after --nats");
    }
    Ok(())
}
