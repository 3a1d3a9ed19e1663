# The subaccount comes first.
apiVersion: account.btp.sap.crossplane.io/v1alpha1
kind: Subaccount
metadata:
  name: shop
---
apiVersion: environment.btp.sap.crossplane.io/v1alpha1
kind: KymaEnvironment
metadata:
  name: shop
spec:
  forProvider:
    planName: aws
    parameters:
      region: 'eu-central-1' # close to the customers
      autoScalerMax: 12

      additionalWorkerNodePools:
        # Serves the storefront.
        - name: web
          machineType: m6i.xlarge
          haZones: true
          autoScalerMin: 3
          autoScalerMax: 6
          labels: {team: shop}
