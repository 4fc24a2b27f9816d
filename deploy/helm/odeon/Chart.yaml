apiVersion: v2
name: odeon
description: Identical nodes of the Odeon game server, on one PostgreSQL database
type: application
version: 1.0.0
appVersion: 1.0.0
kubeVersion: ">=1.25.0-0"
