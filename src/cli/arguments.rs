//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};

/// Gives the verdict of Kyma, Rancher and OVHcloud on cluster settings in JSON and YAML files.
#[derive(Parser)]
#[command(name = "cluster-forms", version, after_help = "Exit status: 0 no errors, 1 errors found, 2 could not run.")]
pub enum Command {
    /// Report what the platform would refuse, and what is likely to hurt
    Check {
        #[command(flatten)]
        inputs: Inputs,
        #[arg(long, value_enum, default_value_t = Format::Text)]
        format: Format,
        /// Exit with 1 if saving would destroy something, such as a pool
        #[arg(long, requires = "current")]
        deny_destructive: bool,
    },
    /// Apply the safe fixes in place
    Fix {
        #[command(flatten)]
        inputs: Inputs,
        /// Print a diff, and write nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Print the pools and settings as a table
    Show {
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Explain a rule, or list all rules
    Explain {
        /// A rule's id, such as kyma/pool-ha-min
        rule: Option<String>,
    },
}

#[derive(Args)]
pub struct Inputs {
    /// JSON or YAML files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Look only for this form, and take bare values as its own: kyma, rancher-agent, rancher-settings, ovh-nodepool
    #[arg(long)]
    pub form: Option<String>,
    /// The Kyma plan of parameters that do not name one
    #[arg(long)]
    pub plan: Option<String>,
    /// Facts about the platform and the account, as JSON or YAML
    #[arg(long, value_name = "FILE")]
    pub context: Option<PathBuf>,
    /// What is stored now: check the files as updates of it, and print the consequences
    #[arg(long, value_name = "FILE")]
    pub current: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Sarif,
}

impl Command {
    pub fn is_styled(&self) -> bool {
        !matches!(self, Command::Fix { .. } | Command::Check { format: Format::Json | Format::Sarif, .. })
    }
}
