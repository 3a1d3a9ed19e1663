//! The command line.

use std::path::PathBuf;

use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, ValueEnum};

use crate::terraform::Variable;

/// Gives the verdict of Kyma, Rancher and OVHcloud on cluster settings in Terraform, JSON and YAML files.
#[derive(Parser)]
#[command(name = "cluster-forms", version, after_help = "Exit status: 0 no errors, 1 errors found, 2 could not run.")]
pub enum Command {
    /// Report what the platform would refuse, and what is likely to hurt
    Check {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        gate: Gate,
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
    /// Files and folders; - is standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Look only for this form, and take bare values as its own: kyma, rancher-agent, rancher-settings, ovh-nodepool
    #[arg(long)]
    pub form: Option<String>,
    /// The Kyma plan of parameters that do not name one
    #[arg(long)]
    pub plan: Option<String>,
    /// Facts about the platform and the account, as JSON or YAML
    #[arg(long, value_name = "FILE")]
    pub context: Option<PathBuf>,
    /// What is stored now, or a Terraform state: check the files as updates of it, and print the consequences
    #[arg(long, value_name = "FILE")]
    pub current: Option<PathBuf>,
    /// Take what is stored from this Git revision
    #[arg(long, value_name = "REV", conflicts_with = "current")]
    pub base: Option<String>,
    /// The output of `kubectl get nodes,pods,pdb,pv,pvc -A -o json`: tell what an update does to the pods
    #[arg(long, value_name = "FILE")]
    pub cluster: Option<PathBuf>,
    /// The value of a Terraform variable
    #[arg(long = "var", id = "var", value_name = "NAME=VALUE", value_parser = variable)]
    values: Vec<Variable>,
    /// A file of Terraform variables. Of these and --var, the later one wins.
    #[arg(long = "var-file", id = "var-file", value_name = "FILE")]
    pub var_files: Vec<PathBuf>,
    /// The last two together, in the order given.
    #[arg(skip)]
    pub variables: Vec<Variable>,
}

#[derive(Args)]
pub struct Gate {
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
    /// Take a resource that is only in --current as deleted
    #[arg(long, requires = "current")]
    pub prune: bool,
    /// Exit with 1 if saving would destroy something, such as a pool. It needs --base, --current or a Terraform plan.
    #[arg(long)]
    pub deny_destructive: bool,
    /// Exit with 1 if there is a warning
    #[arg(long)]
    pub deny_warnings: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// The verdict and the consequences, for a comment or a job summary
    Markdown,
}

fn variable(argument: &str) -> Result<Variable, &'static str> {
    let (name, text) = argument.split_once('=').ok_or("it must be NAME=VALUE")?;
    Ok(Variable::Value { name: name.trim().to_owned(), text: text.to_owned() })
}

impl Command {
    /// Exits on a mistake, and for --help.
    pub fn read() -> Command {
        let matches = Command::command().get_matches();
        let mut command = Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        if let (
            Command::Check { inputs, .. } | Command::Fix { inputs, .. } | Command::Show { inputs },
            Some((_, own)),
        ) = (&mut command, matches.subcommand())
        {
            inputs.order_variables(own);
        }
        command
    }

    pub fn is_styled(&self) -> bool {
        match self {
            Command::Check { gate, .. } => gate.format == Format::Text,
            other => !matches!(other, Command::Fix { .. }),
        }
    }
}

impl Inputs {
    fn order_variables(&mut self, matches: &ArgMatches) {
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let files = places("var-file").zip(self.var_files.iter().cloned().map(Variable::File));
        let ordered: std::collections::BTreeMap<_, _> = places("var").zip(self.values.clone()).chain(files).collect();
        self.variables = ordered.into_values().collect();
    }
}
